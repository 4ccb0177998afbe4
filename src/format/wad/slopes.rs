//! Floors and ceilings that slope.

use super::faces::Faces;
use super::records::Level;
use super::repairs::{Repair, Repairs};
use crate::math::{Incline, Plane, Point};

/// No slope comes further from 0 within its sector.
const HIGHEST: f64 = 131_072.0;

/// Gives sectors the slopes that their corners and lines ask for, and takes away those that leave no room.
pub fn tilt(level: &mut Level, faces: &Faces, repairs: &mut Repairs) {
    if !level.is_hexen {
        return level.sectors.iter_mut().for_each(|sector| sector.slopes = [None; 2]);
    }
    let mut corners = vec![Vec::new(); level.sectors.len()];
    for line in &level.lines {
        level.sectors_of(line).into_iter().flatten().for_each(|sector| corners[sector].extend(line.ends));
    }
    for (sector, corners) in level.sectors.iter_mut().zip(&mut corners) {
        corners.sort_unstable();
        corners.dedup();
        let Ok(triangle) = <[usize; 3]>::try_from(&corners[..]) else { continue };
        for plane in 0..2 {
            let heights = triangle.map(|corner| level.vertex_heights.get(corner).and_then(|it| it[plane]));
            if heights != [None; 3] {
                let heights = heights.map(|z| z.unwrap_or(sector.heights[plane]));
                sector.slopes[plane] = through(triangle.map(|corner| level.vertices[corner]), heights);
            }
        }
    }
    // The sector on one side of the line meets the other's height there, and has its own at its furthest corner.
    for line in level.lines.iter().filter(|line| line.special == 181) {
        let ([Some(front), Some(back)], ends) = (level.sectors_of(line), level.ends(line)) else { continue };
        for plane in 0..2 {
            let (own, other) = match line.args[plane] & 3 {
                1 => (front, back),
                2 => (back, front),
                _ => continue,
            };
            let away = |point: &Point| Plane::through(ends).distance(*point).abs();
            let points = corners[own].iter().map(|&corner| level.vertices[corner]);
            let furthest = points.max_by(|one, other| away(one).total_cmp(&away(other))).unwrap_or(ends[0]);
            let heights = [other, other, own].map(|sector| level.sectors[sector].heights[plane]);
            level.sectors[own].slopes[plane] = through([ends[0], ends[1], furthest], heights);
        }
    }
    // The sector on each side takes the slopes of those with some tags.
    for line in level.lines.iter().filter(|line| line.special == 118) {
        for (place, sector) in level.sectors_of(line).into_iter().flat_map(|it| [it; 2]).enumerate() {
            let tag = line.args[place];
            let model = level.sectors.iter().take_while(|_| tag != 0).find(|it| it.tag == tag);
            if let Some((sector, slope)) = sector.zip(model.and_then(|it| it.slopes[place % 2])) {
                level.sectors[sector].slopes[place % 2] = Some(slope);
            }
        }
    }
    for sector in &mut level.sectors {
        for plane in 0..2 {
            let flat = sector.slopes[plane].take_if(|slope| slope.gradient == [0.0; 2]);
            let height = flat.map_or(sector.heights[plane], |flat| flat.offset.clamp(-HIGHEST, HIGHEST));
            sector.heights[plane] = height;
        }
        sector.heights[0] = sector.heights[0].min(sector.heights[1]);
    }
    for face in &faces.0 {
        let Some((number, sector)) = face.sector.map(|it| (it, &mut level.sectors[it])) else { continue };
        let has_room = |&point: &Point| {
            let [floor, ceiling] = sector.heights_at(point);
            -HIGHEST <= floor && floor <= ceiling + 1e-6 && ceiling <= HIGHEST
        };
        if !face.points.iter().all(has_room) {
            sector.slopes = [None; 2];
            repairs.note(Repair::CrossedSlope, format_args!("sector {number}"));
        }
    }
}

/// There is none through points in a line.
fn through([first, second, third]: [Point; 3], [z, second_z, third_z]: [f64; 3]) -> Option<Incline> {
    let [one, other] =
        [(second, second_z), (third, third_z)].map(|(it, own)| [it[0] - first[0], it[1] - first[1], own - z]);
    let area = Some(one[0] * other[1] - one[1] * other[0]).filter(|area| area.abs() > 1e-3)?;
    let gradient =
        [(one[2] * other[1] - one[1] * other[2]) / area, (one[0] * other[2] - one[2] * other[0]) / area];
    Some(Incline { gradient, offset: z - crate::math::dot(gradient, first) })
}
