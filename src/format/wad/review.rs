//! Whether a level's exits can be reached.

use crate::error::Problem;
use crate::format::native::rules::built_in;
use crate::map::Map;
use crate::map::trigger::Action;
use crate::reach;
use crate::world::terrain::Terrain;

/// Warns if a level has exits, and the player can get to none of them.
pub fn exits(map: &Map) -> Option<Problem> {
    let rules = map.rules.over(built_in());
    let leads_out = |action: &Action| matches!(action, Action::Exit(_) | Action::Win);
    let exits: Vec<_> =
        (0..rules.triggers.len()).filter(|&it| rules.triggers[it].actions.iter().any(leads_out)).collect();
    let (terrain, carried) = (exits.first().and_then(|_| Terrain::new(map).ok())?, Default::default());
    let problem = match reach::lost(map, &rules, &terrain, &carried) {
        None => {
            Problem::note(format!("{} is too intricate to tell whether its exit can be reached", map.name))
        }
        Some(lost) if exits.iter().all(|exit| lost.triggers.contains(exit)) => {
            let help =
                format!("walls, heights or a lock keep the player from {}", rules.triggers[exits[0]].at);
            Problem::warning(format!("the exit of {} cannot be reached", map.name)).help(help)
        }
        Some(_) => return None,
    };
    Some(problem.in_file(map.files.first()?))
}
