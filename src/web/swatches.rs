//! Small pictures of textures, kinds and skies, for the playground to choose from.

use serde_json::{Value, json};
use skycaster::game::Game;
use skycaster::{Assets, Camera, Frame, Map, Renderer, Texture, World};

use crate::Result;

const SIDE: usize = 64;
const BACKGROUND: u32 = 0xff2a_2428;

/// The request names a `texture` that is built in, the path of a `picture`, a `kind` of some `level`, or a `sky`. With
/// none of those, the picture is the one that is given. The reply has the size of the original.
pub fn draw(
    request: &Value,
    (assets, given): (&Assets, Vec<u8>),
    game: Option<&Game>,
    renderer: &Renderer,
    bytes: &mut Vec<u8>,
) -> Result {
    let (mut frame, mut size) = (Frame::new(SIDE, SIDE)?, [SIDE as u32; 2]);
    if let Some(sky) = request["sky"].as_str() {
        let mut map = Map::new(1, 1)?;
        map.sky = assets.sky(sky, &Default::default())?;
        let mut camera = Camera::new(0.5, 0.5, 9.0);
        camera.pitch = 30.0;
        renderer.render(&World::new(&map)?, &camera, &mut frame);
    } else {
        let texture = match ["texture", "picture", "kind", "name"].map(|key| request[key].as_str()) {
            [Some(name), ..] => Texture::builtin(name)?,
            [_, Some(path), ..] => assets.texture(path, Default::default())?,
            [_, _, Some(name), _] => {
                let kinds = game
                    .ok_or("no game has loaded")?
                    .kinds(request["level"].as_u64().unwrap_or(0) as usize)?;
                kinds.into_iter().find(|(own, _)| own == name).ok_or("there is no such kind")?.1
            }
            [.., name] => {
                let name = name.unwrap_or("picture");
                Assets::memory([(name, given)]).texture(name, Default::default())?
            }
        };
        size = [texture.width(), texture.height()];
        let [width, height] = size.map(|side| (side * SIDE as u32).div_ceil(size[0].max(size[1])) as i32);
        frame.fill_rect([0, 0, SIDE as i32, SIDE as i32], BACKGROUND);
        frame.draw_image(&texture, 0, [(SIDE as i32 - width) / 2, (SIDE as i32 - height) / 2, width, height]);
    }
    bytes.resize(4 * SIDE * SIDE, 0);
    frame.write_rgba(bytes)?;
    Ok(json!({ "side": SIDE, "width": size[0], "height": size[1] }))
}
