//! The seats and sites that a part of a description names, where that does not depend on play.

use pocketlud_compiler::Equipment;
use pocketlud_geometry::{Area, Direction};
use pocketlud_language::Node;

/// Who the roles stand for. A seat is its number, and 0 is nobody.
#[derive(Clone, Copy)]
pub(crate) struct Roles<'a> {
    pub(crate) equipment: &'a Equipment,
    pub(crate) mover: usize,
    pub(crate) player: usize,
}

impl<'a> Roles<'a> {
    /// Outside the rules, only a seat's own name stands for it.
    pub(crate) fn none(equipment: &'a Equipment) -> Self {
        Self { equipment, mover: 0, player: 0 }
    }

    /// The first seat that `node` names, at any depth.
    pub(crate) fn seat(&self, node: &Node) -> Option<usize> {
        let seat = match node.word().or(node.head()) {
            Some("Mover" | "mover" | "TeamMover" | "Friend") => self.mover,
            Some("Next" | "next" | "Prev" | "prev" | "Enemy" | "NonMover") if self.mover > 0 => {
                self.mover % self.equipment.players + 1
            }
            Some("Player") => self.player,
            word => word.and_then(|word| word.strip_prefix('P')?.parse().ok()).unwrap_or(0),
        };
        let inner = || node.children().iter().find_map(|child| self.seat(child));
        Some(seat).filter(|&seat| seat > 0).or_else(inner)
    }

    /// The board's sites in the regions of `owner` whose names contain `name`.
    pub(crate) fn owned(&self, owner: usize, name: &str) -> Vec<usize> {
        let regions = self.equipment.regions.iter();
        let regions = regions.filter(|region| region.owner == owner && region.name.contains(name));
        self.on_board(regions.flat_map(|region| region.parts.concat()))
    }

    pub(crate) fn on_board(&self, sites: impl Iterator<Item = usize>) -> Vec<usize> {
        sites.filter(|&site| site < self.equipment.board_sites()).collect()
    }

    /// The plainer ways to write a region. Any other is taken as empty.
    pub(crate) fn sites(&self, node: &Node) -> Vec<usize> {
        let geometry = self.equipment.geometry();
        let all = || Vec::from_iter(node.children().iter().flat_map(|part| self.sites(part)));
        if let Some(name) = node.string() {
            let regions = self.equipment.regions.iter().filter(|region| region.name.contains(name));
            let named = regions.flat_map(|region| region.parts.concat());
            return geometry.find(name).into_iter().chain(named).collect();
        }
        match (node.head(), node.children()) {
            (None, []) => {
                node.integer().and_then(|site| site.try_into().ok()).into_iter().collect()
            }
            (None | Some("union" | "coord"), _) => all(),
            (Some("centrePoint"), _) => geometry.region(Area::Centre),
            (Some("mapEntry"), _) => self.mapped(node).into_iter().collect(),
            (Some(head @ ("difference" | "intersection")), [one, other]) => {
                let (mut sites, other) = (self.sites(one), self.sites(other));
                sites.retain(|site| other.contains(site) == (head == "intersection"));
                sites
            }
            (Some("expand"), [core, ..]) => {
                let steps = node.labelled("steps").and_then(Node::integer).unwrap_or(1);
                (0..steps).fold(self.on_board(self.sites(core).into_iter()), |mut sites, _| {
                    let around = sites
                        .iter()
                        .flat_map(|&site| geometry.neighbours(site, Direction::Adjacent));
                    sites.extend(Vec::from_iter(around));
                    sites.sort_unstable();
                    sites.dedup();
                    sites
                })
            }
            (Some("sites"), [owner, name @ ..]) if name.iter().all(|it| it.string().is_some()) => {
                let seat = match owner.find("mapEntry") {
                    Some(entry) if owner.head() == Some("player") => self.mapped(entry),
                    _ => self.seat(owner).filter(|_| !owner.is_list()),
                };
                match (seat, owner.word()) {
                    (Some(seat), _) => {
                        self.owned(seat, name.first().and_then(Node::string).unwrap_or(""))
                    }
                    (_, Some("Board")) => (0..geometry.len()).collect(),
                    (_, Some(word)) => {
                        Area::from_word(word).map_or(Vec::new(), |area| geometry.region(area))
                    }
                    (_, None) => all(),
                }
            }
            _ => Vec::new(),
        }
    }

    /// The value of a `(mapEntry ...)` whose key is a seat.
    fn mapped(&self, entry: &Node) -> Option<usize> {
        map_entry(self.equipment, entry, self.seat(entry)? as i32)?.try_into().ok()
    }
}

/// What the map that `entry` names has for `key`.
pub(crate) fn map_entry(equipment: &Equipment, entry: &Node, key: i32) -> Option<i32> {
    let name = entry.children().iter().find_map(Node::string);
    let maps = equipment.maps.iter().filter(|map| name.is_none_or(|name| map.name == name));
    maps.flat_map(|map| &map.pairs).find(|pair| pair.0 == key).map(|pair| pair.1)
}
