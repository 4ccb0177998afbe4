//! The layouts of version 1, which its bytes do not hold. None of this may change.

/// The fields or the variants of a type, in their order.
pub fn of(type_name: &str) -> Option<&'static str> {
    Some(match type_name {
        "Snapshot" => {
            "storeys shapes defaults bare shape_ceilings movers locks blend name start atmosphere sky time \
             usual_light lights things bodies riders events repaints"
        }
        "Storey" => "base cells",
        "Cell" => {
            "wall floor has_floor ceiling floor_height ceiling_height top side roof light pane door along lock \
             push lift name damage"
        }
        "CellKey" => {
            "Wall Floor Ceiling FloorHeight CeilingHeight Top Side Roof Light Pane Door Along Lock Push Lift \
             Name Damage"
        }
        "Axis" => "X Y",
        "Shape" => "points keys outline base void",
        "Thing" => "sprite x y z height heading flat over_walls opacity frame solid radius kind name flash",
        "Light" => "x y z color radius intensity flicker pulse period name",
        "Atmosphere" => "ambient fog fog_distance",
        "Start" => "x y heading z",
        "Sheet" => "rect frames fps facings glow transparent mirror turn",
        "Placement" => "size offset scroll fit",
        "SkyOptions" => "layout convention exposure",
        "SkyKeys" => "filter repeat horizon rotate drift distance clouds cloud_color ground ground_height",
        "Body" => "x y z velocity radius height jostles reports_touches on_ground",
        "Ride" => "body from",
        "Address" => "cell storey",
        "Anchor" => "Cell Shape",
        "Mover" => "motion travel previous outbound pause goal",
        "Motion" => "Door Lift Slide",
        "Slide" => "pushed arriving under under_top further",
        "Target" => "Cell Thing Body Shape",
        "Event" => "Touched Landed Moved",

        "SavedRun" => {
            "number messages start first_inventory first_weapon is_game world player inventory arms outcome ticks \
             played notices silenced exit actors projectiles pickups effects dice wiring goal unsettled"
        }
        "Camera" => "x y z heading pitch fov",
        "Inventory" => "items keys keys_are_apart is_mortal",
        "DoorKey" => "name count icon",
        "Player" => "body first_feet pain gleam look gait sag footing",
        "Gait" => "eye stride pace",
        "Arms" => "chosen since_shot delay since_drawn",
        "Outcome" => "Playing Won Dead",
        "Actor" => {
            "id thing role has_poses body state age since_hit health heading walking quarry waypoint pause was \
             pondered"
        }
        "State" => "Asleep Chasing Attacking Flinching Dead",
        "Projectile" => "id thing glow weapon owner is_players fired path direction speed ticks_left",
        "Effects" => "flash flash_ticks lights puffs",
        "Puff" => "id thing centre height age",
        "Wiring" => "spent running inside used shot spawned named",
        "Running" => "trigger action done from",
        "Seen" => "cells looks",
        _ => return None,
    })
}
