//! The constant data of an image, with nothing stored twice.

use std::collections::HashMap;

use pocketlud_engine::format::propnet::Propnet;
use pocketlud_engine::format::{ACTION_WORDS, END_OF_LIST};

use super::sets::bits;
use crate::{Entry, LookupTable, Shared, SiteSet};

/// Tails are shared among lists up to this length, which covers the rays of any board.
const LONGEST_SHARED_TAIL: usize = 64;
const LARGE_BOARD: usize = 512;

#[derive(Default)]
pub(super) struct ConstantPool {
    pub tables: Vec<i16>,
    pub sets: Vec<u32>,
    /// They follow the sets, whose addresses have only 16 bits.
    pub propnets: Vec<Shared<Vec<u32>>>,
    /// Whether an entry did not fit 16 bits.
    pub has_wide_entry: bool,
    runs: HashMap<Vec<i16>, u16>,
    word_runs: HashMap<Vec<u32>, u16>,
    lists: HashMap<Shared<Vec<Entry>>, u16>,
    rows: HashMap<Shared<Vec<SiteSet>>, u16>,
}

impl ConstantPool {
    pub fn numbers(&mut self, numbers: &[i32]) -> u16 {
        let run = numbers.iter().map(|&number| self.narrow(number)).collect();
        self.run(run)
    }

    pub fn list(&mut self, items: &Shared<Vec<Entry>>) -> u16 {
        if let Some(&address) = self.lists.get(items) {
            return address;
        }
        let mut run = self.encode(items.iter());
        run.push(END_OF_LIST);
        let address = self.run(run.clone());
        for skipped in run.len().saturating_sub(LONGEST_SHARED_TAIL).max(1)..run.len() {
            self.runs
                .entry(run[skipped..].to_vec())
                .or_insert(address.wrapping_add(skipped as u16));
        }
        self.lists.insert(items.clone(), address);
        address
    }

    /// Stores each row followed by the default, and gives their addresses.
    pub fn rows(&mut self, table: &LookupTable) -> Vec<u16> {
        self.store_rays(&table.rows);
        let rows = table.rows.iter().map(|row| {
            let run = self.encode(row.iter().chain([&table.default]));
            self.run(run)
        });
        rows.collect()
    }

    /// Stores some `rows` of a table one after another, each followed by the default.
    pub fn rows_in_one(&mut self, table: &LookupTable, rows: &[Shared<Vec<Entry>>]) -> u16 {
        self.store_rays(rows);
        let run = self.encode(rows.iter().flat_map(|row| row.iter().chain([&table.default])));
        self.run(run)
    }

    /// A ray is the tail of a longer one, so the longest go first.
    fn store_rays(&mut self, rows: &[Shared<Vec<Entry>>]) {
        let entries = || rows.iter().flat_map(|row| row.iter());
        let mut innermost: Vec<_> = entries().flat_map(Entry::items).chain(entries()).collect();
        // The halves of lines lie a level deeper, and on a large board they fit only if they share.
        if rows.iter().any(|row| row.len() > LARGE_BOARD) {
            innermost.extend(entries().flat_map(Entry::items).flat_map(Entry::items));
        }
        innermost.retain(|entry| entry.items().first().is_some_and(|item| item.number().is_some()));
        innermost.sort_by_key(|entry| std::cmp::Reverse(entry.items().len()));
        self.encode(innermost.into_iter());
    }

    pub fn sets(&mut self, rows: &Shared<Vec<SiteSet>>, sites: usize) -> u16 {
        if let Some(&address) = self.rows.get(rows) {
            return address;
        }
        let address = self.words(rows.iter().flat_map(|row| bits(row, sites)).collect());
        self.rows.insert(rows.clone(), address);
        address
    }

    /// Stores words among the sets.
    pub fn words(&mut self, words: Vec<u32>) -> u16 {
        *self.word_runs.entry(words).or_insert_with_key(|words| {
            self.sets.extend(words);
            (self.sets.len() - words.len()) as u16
        })
    }

    /// Stores a network, and gives its address from the end of the sets.
    pub fn propnet(&mut self, words: &Shared<Vec<u32>>) -> i32 {
        if !self.propnets.contains(words) {
            self.propnets.push(words.clone());
        }
        let before = self.propnets.iter().take_while(|&known| known != words);
        before.map(|known| known.len() as i32).sum()
    }

    /// How many deferred actions have room for the bits of any network.
    pub fn actions_for_propnets(&self) -> u16 {
        let heads = self.propnets.iter().filter_map(|words| Propnet::read(words));
        let words = heads.map(|propnet| propnet.head.words).max().unwrap_or(0);
        words.div_ceil(ACTION_WORDS as u32).try_into().unwrap_or(u16::MAX)
    }

    pub fn run(&mut self, run: Vec<i16>) -> u16 {
        *self.runs.entry(run).or_insert_with_key(|run| {
            // A list of lists cannot hold the one address that reads as the end of a list.
            if self.tables.len() <= END_OF_LIST as u16 as usize
                && self.tables.len() + run.len() > END_OF_LIST as u16 as usize
            {
                self.tables.resize(END_OF_LIST as u16 as usize + 1, 0);
            }
            self.tables.extend(run);
            (self.tables.len() - run.len()) as u16
        })
    }

    fn encode<'e>(&mut self, entries: impl Iterator<Item = &'e Entry>) -> Vec<i16> {
        let encode = |entry: &Entry| match entry {
            Entry::Number(number) => self.narrow(*number),
            Entry::List(items) => self.list(items) as i16,
        };
        entries.map(encode).collect()
    }

    fn narrow(&mut self, number: i32) -> i16 {
        self.has_wide_entry |= number.unsigned_abs() > i16::MAX as u32;
        number as i16
    }
}
