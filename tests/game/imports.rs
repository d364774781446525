//! Imports run one way: between the folders of `src`, and between the files and folders within each.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use pathfinding::prelude::strongly_connected_components;
use syn::visit::Visit;

use crate::harness::repository;

/// Each may import only from those before it.
const LAYERS: [&str; 13] = [
    "source", "media", "text", "curve", "nav", "motion", "tuning", "story", "replay", "storage", "check", "game", "cli",
];
const GAME_LAYERS: &str = "schedule loading hot_reload world prelude navigation movement errands story input render animation \
                           targeting theme verbs inventory ui audio replay workbench launch";

type ModulePath = Vec<String>;

#[derive(Default)]
struct Module {
    /// The names of its own items.
    items: BTreeSet<String>,
    /// Every path that it spells out, in a `use` or in code.
    paths: Vec<ModulePath>,
    /// Every name that stands alone in its code, or starts a path. A glob may have brought it in.
    words: BTreeSet<ModulePath>,
    /// Those of its `pub use` lines, which only pass names on.
    exports: Vec<ModulePath>,
}

fn flatten(tree: &syn::UseTree, before: &[String]) -> Vec<ModulePath> {
    let with = |name: String| [before, &[name]].concat();
    match tree {
        syn::UseTree::Path(path) => flatten(&path.tree, &with(path.ident.to_string())),
        syn::UseTree::Name(name) if name.ident == "self" => vec![before.to_vec()],
        syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![with(ident.to_string())]
        }
        syn::UseTree::Glob(_) => vec![with("*".into())],
        syn::UseTree::Group(group) => group.items.iter().flat_map(|tree| flatten(tree, before)).collect(),
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        let list = if matches!(item.vis, syn::Visibility::Inherited) { &mut self.paths } else { &mut self.exports };
        list.extend(flatten(&item.tree, &[]));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths
            .extend((path.segments.len() > 1).then(|| path.segments.iter().map(|it| it.ident.to_string()).collect()));
        let start: ModulePath = path.segments.iter().take(2).map(|it| it.ident.to_string()).collect();
        self.words.extend(Some(start).filter(|start| start[0] != "super" && start[0] != "crate"));
        syn::visit::visit_path(self, path);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        self.items.extend(match item {
            syn::Item::Struct(syn::ItemStruct { ident, .. })
            | syn::Item::Enum(syn::ItemEnum { ident, .. })
            | syn::Item::Const(syn::ItemConst { ident, .. })
            | syn::Item::Trait(syn::ItemTrait { ident, .. })
            | syn::Item::Type(syn::ItemType { ident, .. })
            | syn::Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. }) => Some(ident.to_string()),
            _ => None,
        });
        syn::visit::visit_item(self, item);
    }
}

#[derive(Default)]
struct Crate(BTreeMap<ModulePath, Module>);

impl Crate {
    fn add(&mut self, file: &str, text: &str) {
        let path = file.trim_end_matches(".rs").split('/').filter(|part| *part != "mod").map(String::from).collect();
        let module = self.0.entry(path).or_default();
        module.visit_file(&syn::parse_file(text).unwrap());
        // Whoever imports a prelude imports all that it passes on.
        if file.ends_with("prelude.rs") {
            module.paths.extend(module.exports.clone());
        }
    }

    fn add_folder(&mut self, root: &Path, folder: &str) {
        for name in fs::read_dir(root.join(folder)).unwrap().map(|entry| entry.unwrap().file_name()) {
            match format!("{folder}{}", name.display()) {
                file if file.ends_with(".ron") || file.ends_with(".wgsl") || file == "lib.rs" || file == "main.rs" => {}
                file if file.ends_with(".rs") => self.add(&file, &fs::read_to_string(root.join(&file)).unwrap()),
                inner => self.add_folder(root, &format!("{inner}/")),
            }
        }
    }

    /// The module that defines what a path names, past any `pub use`. None for a path outside this crate.
    fn resolve(&self, from: &[String], path: &[String]) -> Option<ModulePath> {
        let mut at = from.to_vec();
        for (position, part) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(part)].concat();
            match part.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                _ if self.0.contains_key(&child) => at = child,
                _ if position == 0 => return None,
                _ => {
                    let has_it = |export: &&ModulePath| match export.last() {
                        Some(last) if last == "*" => {
                            self.resolve(&at, export).is_some_and(|it| self.0[&it].items.contains(part))
                        }
                        last => last == Some(part),
                    };
                    let export = self.0.get(&at)?.exports.iter().find(has_it).filter(|_| part != "*");
                    return export.map_or(Some(at.clone()), |export| self.resolve(&at, export));
                }
            }
        }
        Some(at)
    }

    fn backward_imports(&self) -> BTreeSet<String> {
        // For each folder, which of its entries import which. A folder's own mod.rs counts as one of them.
        let mut folders: BTreeMap<String, BTreeSet<[String; 2]>> = BTreeMap::new();
        for (from, module) in &self.0 {
            let globs = module.paths.iter().filter_map(|path| path.strip_suffix(&["*".to_owned()]));
            let globbed = globs.flat_map(|glob| module.words.iter().map(move |word| [glob, word].concat()));
            // A variable may have the name of a module.
            let globbed = globbed.filter(|path| self.resolve(from, path).is_none_or(|to| to.last() != path.last()));
            let paths = module.paths.iter().cloned().chain(globbed);
            for to in paths.filter_map(|path| self.resolve(from, &path)).filter(|to| to != from) {
                let shared = from.iter().zip(&to).take_while(|(a, b)| a == b).count();
                let entry = |path: &ModulePath| path.get(shared).map_or("mod", String::as_str).to_owned();
                folders.entry(from[..shared].join("/")).or_default().insert([entry(from), entry(&to)]);
            }
        }
        let mut found = BTreeSet::new();
        for (folder, imports) in &folders {
            let entries: Vec<&String> = imports.iter().flatten().collect();
            let imported_by =
                |from: &&String| imports.iter().filter(|it| it[0] == **from).map(|it| &it[1]).collect::<Vec<_>>();
            for mut cycle in strongly_connected_components(&entries, imported_by).into_iter().filter(|it| it.len() > 1)
            {
                cycle.sort();
                found.insert(format!("in src/{folder}, these import each other: {cycle:?}"));
            }
        }
        for (folder, order) in [("", LAYERS.to_vec()), ("game", GAME_LAYERS.split_whitespace().collect())] {
            let rank = |name: &String| {
                order.iter().position(|it| it == name).unwrap_or_else(|| panic!("{name} is in no layer"))
            };
            let backward = folders.get(folder).into_iter().flatten().filter(|[from, to]| rank(from) < rank(to));
            found.extend(
                backward.map(|[from, to]| format!("in src/{folder}, {from} imports {to}, which comes after it")),
            );
        }
        found
    }
}

fn source() -> Crate {
    let mut source = Crate::default();
    source.add_folder(&repository().join("src"), "");
    source
}

#[test]
fn no_import_runs_back() {
    assert_eq!(source().backward_imports(), BTreeSet::new());
}

#[test]
fn each_way_of_importing_backwards_is_noticed() {
    for (file, line, complaint) in [
        ("motion/gait.rs", "use crate::tuning::Tuning;", "motion imports tuning"),
        ("game/navigation/mod.rs", "use crate::game::{audio::*};", "navigation imports audio"),
        ("game/world/room.rs", "fn f() { crate::game::ui::plugin(); }", "world imports ui"),
        ("game/prelude.rs", "pub use super::render::CANVAS;", "prelude imports render"),
        ("game/story/cutscene.rs", "use super::step::PlayStep;", "\"cutscene\", \"step\""),
        ("game/theme/layout.rs", "use crate::game::theme::prelude::scrolling;", "\"layout\", \"list\""),
        ("story/ids.rs", "use super::model::Story;", "in src/story, these import each other"),
    ] {
        let mut source = source();
        source.add(file, line);
        let found = source.backward_imports();
        assert!(found.iter().any(|it| it.contains(complaint)), "{line} gave {found:?}");
    }
}
