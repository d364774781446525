//! Draws which puzzle must be solved before which, from the top down.

use glam::DVec2;

use crate::media::svg_text;
use crate::story::{PuzzleId, Story};

const BOX: DVec2 = DVec2::new(184.0, 56.0);
const CELL: DVec2 = DVec2::new(208.0, 92.0);
const MARGIN: DVec2 = DVec2::new(24.0, 72.0);
const LETTERS_PER_ROW: usize = 24;

/// A puzzle, or a bend that keeps a column free for an arrow that passes its row.
struct Node {
    puzzle: Option<usize>,
    row: usize,
    parents: Vec<usize>,
    column: f64,
}

pub fn chart(story: &Story, prerequisites: &[Vec<PuzzleId>]) -> String {
    let mut nodes = nodes(prerequisites);
    let rows = nodes.iter().map(|node| node.row + 1).max().unwrap_or(0);
    let columns = arrange(&mut nodes, rows);
    let size = DVec2::new(columns.max(3.0), rows as f64) * CELL + MARGIN * DVec2::new(2.0, 1.0);
    let centre = |node: &Node| MARGIN + DVec2::new(node.column + 0.5, node.row as f64 + 0.5) * CELL;

    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" font-family=\"Libertinus Serif, Georgia, serif\" \
         font-size=\"15\" text-anchor=\"middle\">\n\
         <marker id=\"head\" viewBox=\"0 0 8 8\" refX=\"7\" refY=\"4\" markerWidth=\"6\" markerHeight=\"6\" orient=\"auto\">\
         <path d=\"M0 0L8 4L0 8Z\" fill=\"#573f9a\"/></marker>\n\
         <rect width=\"100%\" height=\"100%\" fill=\"#fff4dc\"/>\n\
         <text x=\"50%\" y=\"44\" font-size=\"26\" font-weight=\"bold\" fill=\"#2a1c42\">{}: which puzzle opens which</text>\n",
        size.x,
        size.y,
        svg_text(&story.title)
    );
    let names: Vec<&str> = story.puzzles.values().map(|puzzle| puzzle.name.as_str()).collect();
    for node in &nodes {
        let (at, half) = (centre(node), BOX.y / 2.0);
        let ending =
            if node.puzzle.is_some() { "\" marker-end=\"url(#head)".to_owned() } else { format!("v{}", BOX.y) };
        for from in node.parents.iter().map(|&parent| centre(&nodes[parent])) {
            let (top, bottom, middle) = (from.y + half, at.y - half, from.y.midpoint(at.y));
            let (start, end, bend) = (from.x, at.x, middle - 8.0);
            let curve = format!("M{start:.0} {top}C{start:.0} {middle} {end:.0} {bend} {end:.0} {bottom}");
            svg += &format!("<path fill=\"none\" stroke=\"#573f9a\" stroke-width=\"1.5\" d=\"{curve}{ending}\"/>\n");
        }
        svg.extend(node.puzzle.map(|puzzle| label(at, names[puzzle])));
    }
    svg + "</svg>\n"
}

fn nodes(prerequisites: &[Vec<PuzzleId>]) -> Vec<Node> {
    let all = |puzzle: usize| prerequisites[puzzle].iter().map(|id| id.index());
    let direct =
        |puzzle| all(puzzle).filter(move |&earlier| !all(puzzle).any(|between| all(between).any(|it| it == earlier)));
    let node = |at| Node { puzzle: Some(at), row: 0, parents: Vec::new(), column: 0.0 };
    let mut nodes: Vec<_> = (0..prerequisites.len()).map(node).collect();
    // A puzzle has more prerequisites than any of its prerequisites has.
    let mut in_order: Vec<usize> = (0..nodes.len()).collect();
    in_order.sort_by_key(|&puzzle| prerequisites[puzzle].len());
    for &puzzle in &in_order {
        nodes[puzzle].row = direct(puzzle).map(|earlier| nodes[earlier].row + 1).max().unwrap_or(0);
        for mut parent in direct(puzzle) {
            for row in nodes[parent].row + 1..nodes[puzzle].row {
                nodes.push(Node { puzzle: None, row, parents: vec![parent], column: 0.0 });
                parent = nodes.len() - 1;
            }
            nodes[puzzle].parents.push(parent);
        }
    }
    nodes
}

/// Puts each node under the mean of its parents, as far as its neighbours allow, and returns the columns used.
fn arrange(nodes: &mut [Node], rows: usize) -> f64 {
    for row in 0..rows {
        let wish = |node: &Node| {
            node.parents.iter().map(|&it| nodes[it].column).sum::<f64>() / node.parents.len().max(1) as f64
        };
        let mut wishes: Vec<(usize, f64)> =
            (0..nodes.len()).filter(|&at| nodes[at].row == row).map(|at| (at, wish(&nodes[at]))).collect();
        wishes.sort_by(|a, b| a.1.total_cmp(&b.1));
        let (mut free, mut pushed) = (f64::MIN, 0.0);
        for &(at, wish) in &wishes {
            nodes[at].column = wish.max(free);
            (free, pushed) = (nodes[at].column + 1.0, pushed + nodes[at].column - wish);
        }
        wishes.iter().for_each(|&(at, _)| nodes[at].column -= pushed / wishes.len() as f64);
    }
    let leftmost = nodes.iter().map(|node| node.column).fold(0.0, f64::min);
    nodes.iter_mut().for_each(|node| node.column -= leftmost);
    nodes.iter().map(|node| node.column + 1.0).fold(0.0, f64::max).ceil()
}

fn label(centre: DVec2, name: &str) -> String {
    let mut rows: Vec<String> = Vec::new();
    for word in name.split_whitespace() {
        match rows.last_mut().filter(|row| row.chars().count() + word.chars().count() < LETTERS_PER_ROW) {
            Some(row) => row.extend([" ", word]),
            None => rows.push(word.to_owned()),
        }
    }
    let corner = centre - BOX / 2.0;
    let frame = format!(
        "<rect x=\"{:.0}\" y=\"{:.0}\" width=\"{}\" height=\"{}\" rx=\"9\" fill=\"#fff\" stroke=\"#2a74b8\" stroke-width=\"2\"/>\n",
        corner.x, corner.y, BOX.x, BOX.y
    );
    let text = rows.iter().enumerate().map(|(at, row)| {
        let y = centre.y + 5.0 + 17.0 * (at as f64 - (rows.len() - 1) as f64 / 2.0);
        format!("<text x=\"{:.0}\" y=\"{y:.0}\" fill=\"#2a1c42\">{}</text>\n", centre.x, svg_text(row))
    });
    frame + &text.collect::<String>()
}
