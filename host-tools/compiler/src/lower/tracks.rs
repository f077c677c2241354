//! Tracks, as tables by owner.

use std::rc::Rc;

use pocketlud_geometry::Track;
use pocketlud_ir::{Code, Entry, OFF, Shared, SiteSet};

use super::context::Lower;
use super::crossings::crosses_itself;
use super::region::Region;
use crate::equipment::Equipment;

/// The track that a ludeme means, which may depend on a player.
pub(crate) struct Tracks {
    equipment: Rc<Equipment>,
    owner: Code,
    by_owner: Vec<Option<usize>>,
}

/// Says whether a track is the one for an owner.
pub(crate) type Preference<'a> = &'a dyn Fn(&Track, usize) -> bool;

impl Tracks {
    /// For each owner, the first track that meets the first of `preferences` that any meets.
    pub fn choose(cx: &Lower, owner: Code, preferences: &[Preference]) -> Self {
        let tracks = cx.equipment.board.tracks();
        let choose = |owner| {
            preferences
                .iter()
                .find_map(|prefers| tracks.iter().position(|track| prefers(track, owner)))
        };
        let by_owner: Vec<_> = (0..=cx.equipment.shared()).map(choose).collect();
        let owner = if by_owner.is_sorted_by(|one, other| one == other) { 0.into() } else { owner };
        Self { equipment: cx.equipment.clone(), owner, by_owner }
    }

    /// The tracks that may be meant.
    pub fn candidates(&self) -> impl Iterator<Item = &Track> {
        let (low, high) = self.owner.bounds();
        let possible =
            self.tracks().zip(0..).filter(move |(_, owner)| (low..=high).contains(owner));
        possible.filter_map(|(track, _)| track)
    }

    pub fn may_cross(&self) -> bool {
        self.candidates().any(crosses_itself)
    }

    fn tracks(&self) -> impl Iterator<Item = Option<&Track>> {
        self.by_owner.iter().map(|track| track.map(|index| &self.equipment.board.tracks()[index]))
    }

    /// What `entry` gives for the track.
    pub fn fact(&self, default: Entry, entry: impl Fn(&Track) -> Entry) -> Code {
        let entries = self.tracks().map(|track| track.map_or(default.clone(), &entry)).collect();
        self.owner.clone().look_up(entries, default)
    }

    /// The entry at `index` of the row that `row` gives for the track.
    pub fn table(
        &self,
        index: impl Into<Code>,
        default: i32,
        row: impl Fn(&Track) -> Vec<i32>,
    ) -> Code {
        self.table_by_number(index, default, |track| row(&self.equipment.board.tracks()[track]))
    }

    /// The same, where `row` is given the track's number on the board.
    pub(super) fn table_by_number(
        &self,
        index: impl Into<Code>,
        default: i32,
        row: impl Fn(usize) -> Vec<i32>,
    ) -> Code {
        let rows: Vec<_> =
            self.by_owner.iter().map(|track| track.map(&row).unwrap_or_default()).collect();
        let len = rows.iter().map(Vec::len).max().unwrap_or(0);
        let pad = |row: Vec<i32>| {
            Shared::new(
                row.into_iter()
                    .chain(std::iter::repeat(default))
                    .take(len)
                    .map(Entry::from)
                    .collect(),
            )
        };
        index.into().look_up_in(
            rows.into_iter().map(pad).collect(),
            self.owner.clone(),
            default.into(),
        )
    }

    pub fn len(&self) -> Code {
        self.fact(0.into(), |track| track.steps.len().into())
    }

    /// Where `site` first is on the track, or else `absent`.
    pub fn index_of(&self, site: impl Into<Code>, absent: i32) -> Code {
        self.table(site, absent, |track| {
            let mut indices = vec![absent; self.equipment.sites];
            for (index, step) in track.steps.iter().enumerate().rev() {
                if let Some(entry) = indices.get_mut(step.site as usize) {
                    *entry = index as i32;
                }
            }
            indices
        })
    }

    /// The site at `index`, or [`OFF`] past the end.
    pub fn site_at(&self, index: impl Into<Code>) -> Code {
        self.table(index, OFF, |track| track.steps.iter().map(|step| step.site).collect())
    }

    /// The list of the track's sites in order, without its end.
    pub fn sites(&self) -> Code {
        self.fact(Entry::empty_list(), |track| Entry::list(sites_of(track)))
    }

    pub fn region(&self) -> Region {
        let region = |track: Option<&Track>| {
            Region::Fixed(
                track.map(|track| sites_of(track).collect::<SiteSet>()).unwrap_or_default(),
            )
        };
        Region::keyed(self.owner.clone(), self.tracks().map(region).collect())
    }
}

fn sites_of(track: &Track) -> impl Iterator<Item = i32> {
    track.steps.iter().map(|step| step.site).filter(|&site| site >= 0)
}
