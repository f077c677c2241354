//! What a throw is worth, where the rules count it by a table.

use std::collections::BTreeMap;

use pocketlud_compiler::Equipment;
use pocketlud_language::Node;

use crate::regions::map_entry;

/// The worth of each sum of the faces, or nothing if that is the sum itself.
pub fn read(equipment: &Equipment, rules: &Node) -> Vec<u8> {
    let most = |die: &pocketlud_compiler::Die| die.faces.iter().copied().max().unwrap_or(0);
    let sums = 0..=equipment.dice.iter().map(most).sum::<i32>().min(u8::MAX.into());
    let table = |node: &Node| {
        let worth = |sum| number(equipment, node, Some(sum))?.try_into().ok();
        let depends_on_the_dice = number(equipment, node, None).is_none();
        sums.clone().map(worth).collect::<Option<Vec<u8>>>().filter(|_| depends_on_the_dice)
    };
    let mut uses = BTreeMap::<Vec<u8>, usize>::new();
    each_distance(rules, false, &mut |node| {
        table(node).map(|it| *uses.entry(it).or_default() += 1).is_some()
    });
    uses.retain(|table, _| !table.iter().copied().map(i32::from).eq(sums.clone()));
    uses.into_iter().max_by_key(|&(_, uses)| uses).map(|(table, _)| table).unwrap_or_default()
}

/// Offers `take` each table or choice that may say how far to go. It looks inside those that are not taken.
fn each_distance(node: &Node, is_in_steps: bool, take: &mut dyn FnMut(&Node) -> bool) {
    let is_in_steps =
        is_in_steps || node.label() == Some("steps") || node.head() == Some("remember");
    let name = node.children().iter().find_map(Node::string).unwrap_or_default().to_lowercase();
    let is_likely = is_in_steps || ["throw", "die", "dice"].iter().any(|word| name.contains(word));
    if !(is_likely && matches!(node.head(), Some("mapEntry" | "if")) && take(node)) {
        node.children().iter().for_each(|child| each_distance(child, is_in_steps, take));
    }
}

/// The value of an expression that depends on nothing but the sum of the dice, `pips`.
pub fn number(equipment: &Equipment, node: &Node, pips: Option<i32>) -> Option<i32> {
    let of = |node| number(equipment, node, pips);
    let Some(head) = node.head() else { return node.integer() };
    match (head, node.children()) {
        ("count", [what]) => match what.word()? {
            "Pips" => pips,
            "Rows" => Some(equipment.geometry().rows().len() as i32),
            "Columns" => Some(equipment.geometry().columns().len() as i32),
            _ => None,
        },
        ("mapEntry", [.., key]) => {
            of(key).map(|key| map_entry(equipment, node, key).unwrap_or(key))
        }
        ("if", [condition, then, otherwise]) => {
            of(if of(condition)? != 0 { then } else { otherwise })
        }
        (_, [one, other]) => {
            let (one, other) = (of(one)?, of(other)?);
            match head {
                "+" => one.checked_add(other),
                "-" => one.checked_sub(other),
                "*" => one.checked_mul(other),
                "/" => one.checked_div(other),
                "=" => Some((one == other).into()),
                "!=" => Some((one != other).into()),
                "<" => Some((one < other).into()),
                ">" => Some((one > other).into()),
                "or" => Some((one != 0 || other != 0).into()),
                _ => None,
            }
        }
        _ => None,
    }
}
