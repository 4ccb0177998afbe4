//! The baseline: the raycaster that tutorials teach, written with care for speed.
//!
//! It fills the floor and ceiling by rows, then draws one wall for each column over them. It has
//! no light, fog, mip-maps, heights or sprites, and knows only the hall at a field of view of 90°.

use crate::scenes::{HALL_CEILING, HALL_FLOOR, HALL_SIDE, HALL_WALLS, hall_wall};
use skycaster::{Camera, Frame};

const TEXTURE_SIDE: usize = 64;
/// Texture coordinates are 32-bit fractions of the texture, so they wrap by themselves.
const TO_TEXEL: u32 = 32 - TEXTURE_SIDE.ilog2();

/// Indexed by column, then row.
type Texels = [[u32; TEXTURE_SIDE]; TEXTURE_SIDE];

pub struct Textbook {
    /// By row, then column: an index into `walls`.
    grid: [[Option<usize>; HALL_SIDE]; HALL_SIDE],
    walls: Vec<Texels>,
    floor: Texels,
    ceiling: Texels,
}

fn texels(name: &str) -> Texels {
    let image =
        image::open(format!("{}/textures/{name}.png", env!("CARGO_MANIFEST_DIR"))).unwrap().into_rgb8();
    std::array::from_fn(|x| {
        std::array::from_fn(|y| {
            let [red, green, blue] = image.get_pixel(x as u32, y as u32).0;
            u32::from_be_bytes([0, red, green, blue])
        })
    })
}

fn fixed(units: f64) -> u32 {
    (units * 2f64.powi(32)) as i64 as u32
}

impl Textbook {
    pub fn new() -> Self {
        Self {
            grid: std::array::from_fn(|y| std::array::from_fn(|x| hall_wall(x, y))),
            walls: HALL_WALLS.map(texels).into(),
            floor: texels(HALL_FLOOR),
            ceiling: texels(HALL_CEILING),
        }
    }

    /// The frame's height is even.
    pub fn render(&self, camera: &Camera, frame: &mut Frame) {
        let (width, [east, south]) = (frame.width(), camera.forward());
        let ray = |x: usize| {
            let offset = (2 * x + 1) as f64 / width as f64 - 1.0;
            [east - south * offset, south + east * offset]
        };
        self.draw_rows([camera.x, camera.y], [ray(0), ray(1)], frame);
        (0..width).for_each(|x| self.draw_column([camera.x, camera.y], ray(x), x, frame));
    }

    fn draw_rows(&self, eye: [f64; 2], [first, second]: [[f64; 2]; 2], frame: &mut Frame) {
        let (width, height) = (frame.width(), frame.height());
        let (upper, lower) = frame.pixels_mut().split_at_mut(width * height / 2);
        for (y, (above, below)) in upper.rchunks_mut(width).zip(lower.chunks_mut(width)).enumerate() {
            let depth = width as f64 / 4.0 / (y as f64 + 0.5);
            let [mut u, mut v] = [0, 1].map(|axis| fixed(eye[axis] + first[axis] * depth));
            let [u_step, v_step] = [0, 1].map(|axis| fixed((second[axis] - first[axis]) * depth));
            for (above, below) in above.iter_mut().zip(below) {
                let (column, row) = ((u >> TO_TEXEL) as usize, (v >> TO_TEXEL) as usize);
                (*above, *below) = (self.ceiling[column][row], self.floor[column][row]);
                (u, v) = (u.wrapping_add(u_step), v.wrapping_add(v_step));
            }
        }
    }

    /// The first wall along a ray: its depth, the axis that was crossed into it, and its texture.
    fn cast(&self, eye: [f64; 2], ray: [f64; 2]) -> (f64, usize, &Texels) {
        let (mut cell, gap) = (eye.map(|at| at as usize), ray.map(|speed| 1.0 / speed.abs()));
        let ahead = |axis: usize| if ray[axis] < 0.0 { eye[axis].fract() } else { 1.0 - eye[axis].fract() };
        let mut next = [ahead(0) * gap[0], ahead(1) * gap[1]];
        loop {
            let axis = usize::from(next[1] < next[0]);
            cell[axis] = if ray[axis] < 0.0 { cell[axis] - 1 } else { cell[axis] + 1 };
            if let Some(wall) = self.grid[cell[1]][cell[0]] {
                return (next[axis], axis, &self.walls[wall]);
            }
            next[axis] += gap[axis];
        }
    }

    fn draw_column(&self, eye: [f64; 2], ray: [f64; 2], x: usize, frame: &mut Frame) {
        let (width, height) = (frame.width(), frame.height());
        let (depth, axis, texels) = self.cast(eye, ray);
        let along = fixed(eye[1 - axis] + ray[1 - axis] * depth);
        let reads_backwards = (ray[axis] < 0.0) == (axis == 0);
        let texels = &texels[(if reads_backwards { !along } else { along } >> TO_TEXEL) as usize];
        let tall = width as f64 / 2.0 / depth;
        let top = (height as f64 - tall) / 2.0 - 0.5;
        let first = top.ceil().max(0.0) as usize;
        let (mut v, step) = (fixed((first as f64 - top) / tall), fixed(1.0 / tall));
        for line in frame.pixels_mut()[first * width..(height - first) * width].chunks_exact_mut(width) {
            line[x] = texels[(v >> TO_TEXEL) as usize];
            v = v.wrapping_add(step);
        }
    }
}
