//! Properties that refer to an object by its id. The rules know objects by name, so each becomes that.

use rustc_hash::FxHashMap;

use super::element::Element;

/// Puts names in the place of a map's references. An object that is referred to and has no name is given one.
pub fn resolve(root: &mut Element) {
    let mut names = FxHashMap::default();
    visit(root, &mut |element| names.extend(target(element).map(|id| (id, format!("object id {id}")))));
    if names.is_empty() {
        return;
    }
    visit(root, &mut |element| {
        let id = element.count("id").filter(|_| element.name == "object");
        match (id.and_then(|id| names.get_mut(&id)), element.get("name")) {
            (Some(name), Some(own)) => *name = own.chars().take(256).collect(),
            (Some(name), None) => element.set("name", name),
            (None, _) => {}
        }
    });
    // 0 is Tiled's reference to nothing.
    names.insert(0, String::new());
    visit(root, &mut |element| {
        if let Some(id) = target(element) {
            element.set("value", &names[&id]);
        }
    });
}

fn target(property: &Element) -> Option<u32> {
    let is_link = matches!(&*property.name, "property" | "item") && property.get("type") == Some("object");
    is_link.then(|| property.count("value"))?
}

/// A tileset's objects are collision shapes, with ids of their own.
fn visit(element: &mut Element, act: &mut dyn FnMut(&mut Element)) {
    act(element);
    element.children.iter_mut().filter(|child| child.name != "tileset").for_each(|child| visit(child, act));
}
