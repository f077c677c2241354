//! What a site sees, and which pieces attack it.

use core::mem::take;

use bytemuck::{cast_ref, cast_slice};

use crate::format::{Attack, AttackHead, END_OF_LIST, NARROW_WORDS};
use crate::machine::bits::{members, ones};
use crate::machine::frame::Set;
use crate::machine::sets::has;
use crate::machine::{Machine, Step, Stop};

type Narrow = [u32; NARROW_WORDS];

/// The head of the table of attacks at `address`, and the words after it.
#[inline(always)]
fn head_of(sets: &[u32], address: u16) -> Option<(&AttackHead, &[u32])> {
    let (head, rest) = sets.get(address.into()..)?.split_first_chunk::<4>()?;
    Some((cast_ref(head), rest))
}

impl Machine<'_> {
    /// Adds to `set` the first occupied site of each of `rays`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn add_sighted(&mut self, set: Set, rays: i16) -> Step {
        for &ray in self.list_at(rays).iter().take_while(|&&ray| ray != END_OF_LIST) {
            let (ray, occupied) = (self.list_at(ray), &self.position[self.layout().sets.into()..]);
            let stop = ray.iter().position(|&site| site < 0 || has(occupied, site as usize));
            let stop = stop.ok_or(Stop::IMPOSSIBLE)?;
            self.include(set, ray[stop].into(), true);
            self.spend_checked(2 + stop / 2)?;
        }
        Ok(())
    }

    /// Whether any of the table of `attacks` meets one of its pieces first, going from `site`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn attacked(&mut self, site: i32, attacks: u16) -> Step<bool> {
        let Some(site) = self.site(site) else { return Ok(false) };
        let (head, table) = head_of(self.game.sets, attacks).ok_or(Stop::IMPOSSIBLE)?;
        let count = usize::from(head.lines);
        let (lines, reaches) = table.split_at_checked(4 * count).ok_or(Stop::IMPOSSIBLE)?;
        let reaches = cast_slice::<u32, u8>(reaches).get(site * count..).unwrap_or_default();
        self.spend_checked(2 + count / 2)?;
        Ok(is_attacked(self.pieces(), site, cast_slice(lines), reaches))
    }

    /// The first site of the board that holds `piece`.
    #[inline(always)]
    pub(crate) fn locate_piece(&self, piece: i32) -> Option<usize> {
        let site = members(self.sites_of(piece)?).next();
        site.filter(|&site| site < self.game.board_sites())
    }

    #[inline(always)]
    fn sites_of(&self, piece: i32) -> Option<&[u32]> {
        let piece =
            Some(piece as usize).filter(|piece| (1..self.game.owners.len()).contains(piece))?;
        let start = usize::from(self.layout().kinds) + piece * self.set_words;
        self.position.get(start..start + self.set_words)
    }

    /// Whether the first `piece` would be attacked after a move.
    #[inline(always)]
    pub(crate) fn exposed(
        &mut self,
        piece: i32,
        attacks: u16,
        ends: [i32; 2],
        captures: bool,
    ) -> Step<bool> {
        self.spend(5);
        match self.stays_out_of_reach(piece, attacks, ends[0]) {
            Some(true) => Ok(false),
            _ => self.exposed_in_reach(piece, attacks, ends, captures),
        }
    }

    /// Whether a lone `piece` is where no attacker could reach it even on an empty board, while a
    /// piece that is neither leaves the site `from`. Whatever that takes, nothing comes in reach.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    fn stays_out_of_reach(&self, piece: i32, attacks: u16, from: i32) -> Option<bool> {
        let (head, _) = head_of(self.game.sets, attacks)?;
        let moved = self.element::<u8>(self.layout().pieces, self.sites as u16, from);
        if moved == piece || head.pieces >> (moved % 32) & 1 != 0 || head.attackers == 0 {
            return None;
        }
        let kinds = self.position.get(self.layout().kinds.into()..)?.as_chunks::<NARROW_WORDS>().0;
        let (word, first) = match *kinds.get(piece as usize)? {
            [word, 0] => (word, 0),
            [0, word] => (word, 32),
            _ => return None,
        };
        let site =
            first + Some(word).filter(|word| word.is_power_of_two())?.trailing_zeros() as usize;
        let attackers = head.numbers.get(..head.attackers.into())?;
        let origins = self
            .game
            .sets
            .get(usize::from(head.origins) + NARROW_WORDS * site * attackers.len()..)?;
        Some(!any_stands_on(attackers, kinds, origins.as_chunks().0))
    }

    /// Attacks read only the plane of pieces, so two of its bytes stand for the move, and the
    /// position needs no copy.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    fn exposed_in_reach(
        &mut self,
        piece: i32,
        attacks: u16,
        [from, end]: [i32; 2],
        captures: bool,
    ) -> Step<bool> {
        let (first, sites, plane) =
            (self.locate_piece(piece), self.sites, usize::from(self.layout().pieces));
        let Some(end) = self.site(end) else {
            return first.map_or(Ok(false), |site| self.attacked(site as i32, attacks));
        };
        self.spend(3);
        let pieces = &mut self.bytes_mut()[plane..][..sites];
        let victim = if captures { take(&mut pieces[end]) } else { pieces[end] };
        let moved = pieces.get_mut(from as usize).map_or(0, take);
        if moved != 0 {
            pieces[end] = moved;
        }
        let site = match i32::from(moved) == piece || i32::from(victim) == piece {
            true => self.locate_supposed(piece, end),
            false => first,
        };
        let outcome = site.map_or(Ok(false), |site| self.attacked(site as i32, attacks));
        let pieces = &mut self.bytes_mut()[plane..][..sites];
        if let Some(origin) = pieces.get_mut(from as usize) {
            *origin = moved;
        }
        pieces[end] = victim;
        outcome
    }

    /// The first site of the board with `piece`, while the sets have not followed a move to `end`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    fn locate_supposed(&self, piece: i32, end: usize) -> Option<usize> {
        let holds = |&site: &usize| {
            site < self.game.board_sites() && self.pieces().get(site) == Some(&(piece as u8))
        };
        members(self.sites_of(piece)?).chain([end]).filter(holds).min()
    }

    /// Keeps the sites of `set` whose piece may cover the distance to `target`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn keep_aimed(&mut self, set: Set, target: i32, aims: u16) -> Step {
        let Some(target) = self.site(target) else { return Ok(()) };
        let pieces = self.pieces();
        let first = usize::from(aims) + pieces.len() - target;
        let aims = self.game.sets.get(first..first + pieces.len()).ok_or(Stop::IMPOSSIBLE)?;
        let mut visited = 0;
        for (index, word) in set.iter().enumerate() {
            let mut kept = 0;
            for bit in ones(word.get()) {
                let site = index * 32 + bit;
                let Some(&piece) = pieces.get(site) else { break };
                kept |= (aims[site] >> (piece % 32) & 1) << bit;
                visited += 1;
            }
            word.set(kept);
        }
        self.spend_checked(1 + (set.len() + visited) / 2)
    }
}

/// Whether any of `attackers` may stand on one of its `origins`, by the sets of the `kinds` of piece.
#[inline(never)]
#[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
fn any_stands_on(attackers: &[u8], kinds: &[Narrow], origins: &[Narrow]) -> bool {
    for (&attacker, origins) in attackers.iter().zip(origins) {
        let Some(sites) = kinds.get(usize::from(attacker)) else { return true };
        if sites[0] & origins[0] != 0 || sites[1] & origins[1] != 0 {
            return true;
        }
    }
    false
}

/// A function of its own has the few registers of a Cortex-M0+ to itself.
#[inline(never)]
#[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
fn is_attacked(pieces: &[u8], site: usize, attacks: &[Attack], reaches: &[u8]) -> bool {
    for (attack, &reach) in attacks.iter().zip(reaches) {
        let (mut at, mut attackers) = (site, &attack.near);
        for _ in 0..reach {
            at = at.wrapping_add(attack.step as usize);
            match pieces.get(at) {
                Some(0) => attackers = &attack.far,
                Some(piece) if attackers >> (piece % 32) & 1 != 0 => return true,
                _ => break,
            }
        }
    }
    false
}
