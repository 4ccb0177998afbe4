//! The triangles of a `.x` file, with its frames' transforms applied.

use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::Object;
use crate::error::quote;
use crate::limits;

/// Rows, which a point multiplies from the left.
type Matrix = [[f64; 4]; 4];
const IDENTITY: Matrix = [[1., 0., 0., 0.], [0., 1., 0., 0.], [0., 0., 1., 0.], [0., 0., 0., 1.]];

/// Frames can refer to each other, so a small file could unfold without end.
const DEPTH: usize = 64;
const STEPS: usize = 50_000_000;

pub struct Triangle {
    pub corners: [[f64; 3]; 3],
    pub uvs: [[f64; 2]; 3],
    pub material: usize,
}

pub struct Material {
    /// From 0 to 1. It shows where there is no texture.
    pub color: [f64; 3],
    /// As the file names it.
    pub texture: Option<String>,
    /// Whether coordinates go past the texture's edges, across and down.
    pub repeats: [bool; 2],
}

#[derive(Default)]
pub struct Mesh {
    pub triangles: Vec<Triangle>,
    /// Only those that a triangle has.
    pub materials: Vec<Material>,
}

struct Gatherer<'a> {
    named: FxHashMap<&'a str, &'a Object>,
    /// The place in the mesh's list of each material's object.
    materials: FxHashMap<Option<*const Object>, usize>,
    steps: usize,
    mesh: Mesh,
}

pub fn gather(root: &Object) -> Result<Mesh, String> {
    let (mut named, mut placed, mut pending) = (FxHashMap::default(), FxHashSet::default(), vec![root]);
    while let Some(object) = pending.pop() {
        for child in &object.children {
            if !child.kind.is_empty() {
                named.entry(child.name.as_str()).or_insert(child);
            } else if object.kind == "frame" {
                placed.insert(child.name.as_str());
            }
            pending.push(child);
        }
    }
    let mut gatherer = Gatherer { named, materials: FxHashMap::default(), steps: 0, mesh: Mesh::default() };
    // What a frame refers to stands where that frame puts it, and not at the top as well.
    for object in root.children.iter().filter(|object| !placed.contains(object.name.as_str())) {
        gatherer.visit(object, &IDENTITY, 0)?;
    }
    let mesh = gatherer.mesh;
    if mesh.triangles.is_empty() {
        return Err("is a `.x` model with no mesh".into());
    }
    if mesh.materials.iter().all(|material| material.texture.is_none()) {
        return Err("is a `.x` model with no texture, so it has no sky to show".into());
    }
    Ok(mesh)
}

/// An object's numbers, read from the front.
struct Numbers<'a>(&'a [f64]);

impl<'a> Numbers<'a> {
    fn count(&mut self) -> Option<usize> {
        self.0.split_off_first().copied().and_then(index)
    }

    /// A count, and as many groups of `N`.
    fn list<const N: usize>(&mut self) -> Option<&'a [[f64; N]]> {
        let length = self.count()?.checked_mul(N)?;
        Some(self.0.split_off(..length)?.as_chunks().0)
    }
}

fn index(number: f64) -> Option<usize> {
    (number >= 0.0 && number.fract() == 0.0).then_some(number as usize)
}

fn transformed(point: [f64; 4], matrix: &Matrix) -> [f64; 4] {
    [0, 1, 2, 3].map(|column| (0..4).map(|row| point[row] * matrix[row][column]).sum())
}

impl<'a> Gatherer<'a> {
    fn resolved(&self, object: &'a Object) -> &'a Object {
        self.named.get(object.name.as_str()).filter(|_| object.kind.is_empty()).unwrap_or(&object)
    }

    fn visit(&mut self, object: &'a Object, outer: &Matrix, depth: usize) -> Result<(), String> {
        let parts = object.children.iter().map(|child| 1 + child.numbers.len() + child.children.len());
        self.steps += 1 + object.numbers.len() + parts.sum::<usize>();
        if depth > DEPTH || self.steps > STEPS {
            return Err("has frames that refer to each other without end".into());
        }
        match object.kind.as_str() {
            "frame" => {
                let own = object.child("frametransformmatrix").map(|matrix| matrix.numbers.as_chunks().0);
                let own = own.map_or(Some(&IDENTITY), <[_]>::first_chunk);
                let own = own.ok_or("has a frame whose transform is not 16 numbers")?;
                let matrix = own.map(|row| transformed(row, outer));
                object
                    .children
                    .iter()
                    .try_for_each(|child| self.visit(self.resolved(child), &matrix, depth + 1))
            }
            "mesh" => self.add(object, outer).map_err(|fault| match object.name.as_str() {
                "" => format!("has a mesh {fault}"),
                name => format!("has a mesh, {}, {fault}", quote(name)),
            }),
            _ => Ok(()),
        }
    }

    fn add(&mut self, mesh: &'a Object, matrix: &Matrix) -> Result<(), String> {
        const SHORT: &str = "with fewer numbers than its counts promise";
        let mut numbers = Numbers(&mesh.numbers);
        let vertices = numbers.list::<3>().ok_or(SHORT)?;
        let uvs = texture_coordinates(mesh).ok_or(SHORT)?;
        let list = mesh.child("meshmateriallist");
        // The number of materials comes first.
        let choices = list.and_then(|list| Numbers(list.numbers.get(1..)?).list::<1>()).unwrap_or_default();
        let children = list.into_iter().flat_map(|list| &list.children).map(|child| self.resolved(child));
        let materials: Vec<_> =
            children.filter(|child| matches!(child.kind.as_str(), "material" | "")).collect();
        for face in 0..numbers.count().ok_or(SHORT)? {
            // A short list's last choice holds for the rest.
            let choice = choices.get(face).or(choices.last()).and_then(|&[choice]| index(choice));
            let object = materials.get(choice.unwrap_or(0)).copied();
            if !materials.is_empty() && object.is_none_or(|object| object.kind.is_empty()) {
                return Err("that names a material that the file lacks".into());
            }
            let material = self.material(object);
            let corner = |&[number]: &[f64; 1]| {
                let at = index(number).filter(|&at| at < vertices.len());
                let at = at.ok_or_else(|| format!("with a face at vertex {number} of {}", vertices.len()))?;
                let [x, y, z] = vertices[at];
                let [x, y, z, _] = transformed([x, y, z, 1.0], matrix);
                let uv = match uvs.get(at) {
                    None if self.mesh.materials[material].texture.is_some() => {
                        return Err("with a texture but no texture coordinates".to_owned());
                    }
                    uv => uv.copied().unwrap_or_default(),
                };
                let is_usable = [x, y, z, uv[0], uv[1]].iter().all(|number| number.abs() < 1e30);
                is_usable.then_some(([x, y, z], uv)).ok_or_else(|| "with a number that is not finite".into())
            };
            let polygon = numbers.list::<1>().ok_or(SHORT)?;
            if self.mesh.triangles.len() + polygon.len().saturating_sub(2) > limits::MODEL_TRIANGLES {
                return Err(format!("that passes the limit of {} triangles", limits::MODEL_TRIANGLES));
            }
            let polygon: Vec<_> = polygon.iter().map(corner).collect::<Result<_, _>>()?;
            for (axis, repeats) in self.mesh.materials[material].repeats.iter_mut().enumerate() {
                *repeats |= polygon.iter().any(|(_, uv)| !(-0.001..=1.001).contains(&uv[axis]));
            }
            self.mesh.triangles.extend(polygon.windows(2).skip(1).map(|pair| {
                let fan = [polygon[0], pair[0], pair[1]];
                Triangle { corners: fan.map(|it| it.0), uvs: fan.map(|it| it.1), material }
            }));
        }
        Ok(())
    }

    fn material(&mut self, object: Option<&Object>) -> usize {
        *self.materials.entry(object.map(std::ptr::from_ref)).or_insert_with(|| {
            let color = object.and_then(|object| object.numbers.first_chunk().copied()).unwrap_or([1.0; 3]);
            let file = object.and_then(|object| object.child("texturefilename"));
            let texture = file.map(|file| file.string.trim().to_owned()).filter(|name| !name.is_empty());
            self.mesh.materials.push(Material { color, texture, repeats: [false; 2] });
            self.mesh.materials.len() - 1
        })
    }
}

/// One for each vertex, or none at all. Later exporters put them in a `DeclData`.
fn texture_coordinates(mesh: &Object) -> Option<Vec<[f64; 2]>> {
    /// The 32-bit words that each `D3DDECLTYPE` takes.
    const WORDS: [usize; 17] = [1, 2, 3, 4, 1, 1, 1, 2, 1, 1, 2, 1, 2, 1, 1, 1, 2];
    const FLOAT2: f64 = 1.0;
    const TEXCOORD: f64 = 5.0;
    if let Some(plain) = mesh.child("meshtexturecoords") {
        return Numbers(&plain.numbers).list().map(Vec::from);
    }
    let Some(declared) = mesh.child("decldata") else { return Some(Vec::new()) };
    let (mut numbers, mut stride, mut start) = (Numbers(&declared.numbers), 0, None);
    for &[kind, _, usage, _] in numbers.list()? {
        start = start.or((kind == FLOAT2 && usage == TEXCOORD).then_some(stride));
        stride += WORDS.get(index(kind)?)?;
    }
    let Some(start) = start else { return Some(Vec::new()) };
    let float = |[bits]: [f64; 1]| f32::from_bits(bits as u32).into();
    Some(
        numbers
            .list()?
            .chunks_exact(stride)
            .map(|words| [words[start], words[start + 1]].map(float))
            .collect(),
    )
}
