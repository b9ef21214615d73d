//! The source keeps to the layout in docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use petgraph::algo::tarjan_scc;
use petgraph::graph::DiGraph;
use syn::visit::{self, Visit};
use syn::{Item, UseTree};

const LAYERS: [&str; 9] = [
    "model", "sim", "analysis", "study", "chair", "present", "store", "cli", "window",
];

type Segments = Vec<String>;

/// The items that one file defines, and every path that it names outside its tests.
#[derive(Default)]
struct Module {
    items: BTreeSet<String>,
    paths: BTreeSet<Segments>,
}

impl Module {
    fn add_use(&mut self, prefix: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(path) => self.add_use(&with(&path.ident), &path.tree),
            UseTree::Group(group) => group
                .items
                .iter()
                .for_each(|tree| self.add_use(prefix, tree)),
            UseTree::Name(name) => _ = self.paths.insert(with(&name.ident)),
            UseTree::Rename(rename) => _ = self.paths.insert(with(&rename.ident)),
            UseTree::Glob(_) => _ = self.paths.insert(prefix.to_vec()),
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        let name = match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Use(used) => return self.add_use(&[], &used.tree),
            Item::Const(item) => Some(&item.ident),
            Item::Enum(item) => Some(&item.ident),
            Item::Fn(item) => Some(&item.sig.ident),
            Item::Static(item) => Some(&item.ident),
            Item::Struct(item) => Some(&item.ident),
            Item::Trait(item) => Some(&item.ident),
            Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.items.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.paths.insert(
                path.segments
                    .iter()
                    .map(|segment| segment.ident.to_string())
                    .collect(),
            );
        }
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    /// Layouts such as `column![…]` hold expressions.
    fn visit_macro(&mut self, call: &syn::Macro) {
        let arguments = syn::punctuated::Punctuated::<syn::Expr, syn::Token![,]>::parse_terminated;
        call.parse_body_with(arguments)
            .iter()
            .flatten()
            .for_each(|argument| self.visit_expr(argument));
    }
}

fn read(file: &Path, name: Segments, modules: &mut BTreeMap<Segments, Module>) {
    if file.is_dir() {
        for entry in file.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
            match entry.file_stem().unwrap().to_str().unwrap() {
                "tests" => {}
                "mod" => read(&entry, name.clone(), modules),
                stem => read(&entry, [&name[..], &[stem.to_owned()]].concat(), modules),
            }
        }
    } else if file.extension().is_some_and(|ending| ending == "rs") {
        let parsed = syn::parse_file(&std::fs::read_to_string(file).unwrap()).unwrap();
        modules.entry(name).or_default().visit_file(&parsed);
    }
}

fn layers() -> BTreeMap<Segments, Module> {
    let mut modules = BTreeMap::new();
    for layer in LAYERS {
        read(
            &Path::new("src").join(layer),
            vec![layer.to_owned()],
            &mut modules,
        );
    }
    modules
}

/// From the crate's root. None for a path into another crate, or to a name that a `use` has brought
/// in.
fn absolute(user: &[String], path: &[String]) -> Option<Segments> {
    let ups = path
        .iter()
        .take_while(|segment| *segment == "super")
        .count();
    match path[0].as_str() {
        "crate" | "oblong" => Some(path[1..].to_vec()),
        "super" => Some([&user[..user.len() - ups], &path[ups..]].concat()),
        _ => None,
    }
}

/// The file that defines what a path names, which may be a part of the module that exports it.
fn owner<'a>(path: &[String], modules: &'a BTreeMap<Segments, Module>) -> Option<&'a Segments> {
    let module = modules.keys().rfind(|name| path.starts_with(name))?;
    let Some(item) = path.get(module.len()) else {
        return Some(module);
    };
    let parts = modules
        .iter()
        .filter(|(name, part)| name.starts_with(module) && part.items.contains(item));
    parts
        .map(|(name, _)| name)
        .min_by_key(|name| name.len())
        .or(Some(module))
}

#[test]
fn no_module_uses_one_that_stands_below_it() {
    let rank = |name: &[String]| {
        LAYERS
            .iter()
            .position(|layer| *layer == name[0])
            .unwrap_or(LAYERS.len())
    };
    let mut wrong = Vec::new();
    for (name, module) in layers() {
        let paths = module.paths.iter().filter_map(|path| absolute(&name, path));
        wrong.extend(
            paths
                .filter(|path| rank(path) > rank(&name))
                .map(|path| (name.join("/"), path.join("::"))),
        );
    }
    assert_eq!(wrong, []);
}

#[test]
fn no_files_need_each_other_but_a_module_and_its_parts() {
    let (modules, mut graph) = (layers(), DiGraph::<String, ()>::new());
    let nodes: BTreeMap<_, _> = modules
        .keys()
        .map(|name| (name, graph.add_node(name.join("/"))))
        .collect();
    for (name, module) in &modules {
        let used = module
            .paths
            .iter()
            .filter_map(|path| owner(&absolute(name, path)?, &modules));
        for other in used.filter(|other| !name.starts_with(other)) {
            graph.update_edge(nodes[name], nodes[other], ());
        }
    }
    assert!(
        graph.edge_count() > modules.len(),
        "the uses were not found"
    );
    let cycles = tarjan_scc(&graph)
        .into_iter()
        .filter(|files| files.len() > 1);
    let cycles: Vec<Vec<&String>> = cycles
        .map(|files| files.iter().map(|&file| &graph[file]).collect())
        .collect();
    assert!(cycles.is_empty(), "{cycles:?}");
}

#[test]
fn only_the_window_knows_iced_and_nothing_above_the_store_knows_the_disk() {
    for (name, module) in layers() {
        let names = |prefix: &str| {
            module
                .paths
                .iter()
                .any(|path| path.join("::").starts_with(prefix))
        };
        assert!(name[0] == "window" || !names("iced"), "{name:?} uses iced");
        let is_above_store = LAYERS[..6].contains(&name[0].as_str());
        assert!(
            !is_above_store || !(names("std::fs") || names("std::path")),
            "{name:?} uses the disk"
        );
    }
}
