//! The stored form of what was learnt.

use pocketlud_agents::endgame::EndgameTable;
use pocketlud_learning::{Error, Learnt};

use crate::{bundled, solved};

/// Oware's endings of up to 2 seeds, for rules with the hash 7.
const SAMPLE: &[u8] = include_bytes!("../samples/learnt-v1.bin");

#[test]
fn version_1_is_still_what_is_written_and_read() {
    let learnt = solved(&bundled("oware"), Some(2)).unwrap().learnt;
    assert_eq!(learnt.to_file(7), SAMPLE);
    assert_eq!(Learnt::from_file(SAMPLE, 7).unwrap(), learnt);
    assert!(matches!(Learnt::from_file(SAMPLE, 8), Err(Error::Damaged)));
}

#[test]
fn a_damaged_file_is_refused_and_no_damage_upsets_the_probe() {
    let entry = bundled("oware");
    for at in 0..SAMPLE.len() {
        let mut changed = SAMPLE.to_vec();
        changed[at] ^= 0xA5;
        for bytes in [&changed[..], &SAMPLE[..at]] {
            assert!(Learnt::from_file(bytes, 7).is_err(), "{at}");
            if let Some(EndgameTable::Pits(table)) =
                EndgameTable::of(&entry.compiled.game().with_learnt(bytes))
            {
                assert!(table.value(&[0; 16]).is_none_or(|value| value.abs() <= 16));
            }
        }
    }
}

#[test]
fn a_database_is_cut_to_the_one_of_fewer_seeds_and_other_parts_stay() {
    let entry = bundled("oware");
    let with_more = |seeds| {
        let mut learnt = solved(&entry, Some(seeds)).unwrap().learnt;
        learnt.update(Learnt::of(*b"MORE", vec![1, 2, 3]));
        learnt
    };
    let (mut large, small) = (with_more(4), with_more(2));
    assert!(large.shrink_to(small.to_bytes().len()));
    assert_eq!(large, small);
    assert!(EndgameTable::of(&entry.compiled.game().with_learnt(&large.to_bytes())).is_some());
    assert!(!large.shrink_to(20));
    assert_eq!(large.without_table(), Learnt::of(*b"MORE", vec![1, 2, 3]));
}
