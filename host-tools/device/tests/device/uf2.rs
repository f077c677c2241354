use pocketlud_device::{Board, Chip, Uf2, Uf2Error};
use pocketlud_formats::FlashLayout;

use crate::{PICO, PICO_2, PICOSYSTEM, pack_of};

const BOARD: Board = PICO;

fn both() -> Uf2 {
    let firmware = Uf2::default().with_firmware(BOARD, &[7; 4097]).unwrap();
    firmware.with_pack(BOARD, &pack_of(["chess"])).unwrap()
}

#[test]
fn every_touched_sector_has_all_sixteen_pages() {
    let file = both().to_bytes();
    let address = |block: &[u8]| u32::from_le_bytes(block.as_chunks().0[3]) - FlashLayout::BASE;
    let pack = BOARD.layout().pack.start;
    assert!(file.chunks(512).map(address).eq((0..8192).chain(pack..pack + 4096).step_by(256)));
}

#[test]
fn a_file_is_read_back_with_its_pack() {
    let read = Uf2::parse(&both().to_bytes()).unwrap();
    assert_eq!(read, both());
    assert!(read.pack().unwrap().starts_with(&pack_of(["chess"])));
    assert_eq!(Uf2::default().with_firmware(BOARD, &[7]).unwrap().pack(), None);
}

#[test]
fn of_a_usual_pack_and_a_larger_one_the_later_is_found() {
    let (layout, usual) = (BOARD.layout(), pack_of(["chess"]).to_vec());
    let mut large = pack_of(["hex"]).to_vec();
    large.resize(layout.pack.len() + 1, 0);
    for [earlier, later] in [[&usual, &large], [&large, &usual]] {
        let mut flash = vec![0xFF; layout.saves.end as usize];
        for pack in [earlier, later] {
            flash[layout.area_for_pack(pack.len()).start as usize..][..pack.len()]
                .copy_from_slice(pack);
        }
        assert!(
            layout.find_pack(&flash[layout.largest_pack().start as usize..]).starts_with(later)
        );
    }
}

#[test]
fn nothing_reaches_the_saves() {
    let room = BOARD.pack_room();
    let full = Uf2::default().with_pack(BOARD, &vec![0; room]).unwrap();
    assert_eq!(full.check_fits(BOARD), Ok(()));
    let too_large = vec![0; room + 1];
    let error = Uf2::default().with_pack(BOARD, &too_large).unwrap_err();
    assert_eq!(error, Uf2Error::TooLarge { what: "pack", size: room + 1, board: BOARD, room });
    let for_larger_board = Uf2::default().with_pack(PICOSYSTEM, &too_large).unwrap();
    assert!(for_larger_board.check_fits(BOARD).is_err());
}

#[test]
fn a_file_belongs_to_the_chip_that_it_was_made_for() {
    let file = Uf2::default().with_pack(PICO_2, &pack_of(["chess"])).unwrap().to_bytes();
    assert_eq!(file[28..32], 0xE48B_FF59_u32.to_le_bytes());
    let read = Uf2::parse(&file).unwrap();
    assert_eq!(read.check_fits(PICO_2), Ok(()));
    assert_eq!(
        read.check_fits(PICO),
        Err(Uf2Error::WrongChip { found: Chip::Rp2350, board: PICO })
    );
    assert!(both().check_fits(PICO_2).is_err());
    assert_eq!(Uf2::parse(&[both().to_bytes(), file.clone()].concat()), Err(Uf2Error::OtherChip));

    let mut mark = file[..512].to_vec();
    for (at, word) in [(12, 0x10FF_FF00_u32), (24, 2), (28, 0xE48B_FF57)] {
        mark[at..at + 4].copy_from_slice(&word.to_le_bytes());
    }
    assert_eq!(Uf2::parse(&[mark, file].concat()), Ok(read));
}

#[test]
fn bad_files_are_named() {
    let file = both().to_bytes();
    let flipped = |offset: usize| {
        let mut file = file.clone();
        file[offset] ^= 1;
        file
    };
    for (bytes, error) in [
        (Vec::new(), Uf2Error::NotUf2),
        (b"(game \"Hex\")".to_vec(), Uf2Error::NotUf2),
        (file[..1000].to_vec(), Uf2Error::Damaged),
        (file[..1024].to_vec(), Uf2Error::Damaged),
        (flipped(511), Uf2Error::Damaged),
        (flipped(12), Uf2Error::Damaged),
        (flipped(15), Uf2Error::OtherChip),
        (flipped(28), Uf2Error::OtherChip),
    ] {
        assert_eq!(Uf2::parse(&bytes), Err(error));
    }
}

#[test]
fn a_flipped_bit_anywhere_in_a_pack_is_found() {
    let (board, pack) = (PICO, crate::pack_of(["Hex", "Oware"]));
    let check = |pack: &[u8]| Uf2::default().with_pack(board, pack).unwrap().check_pack(board);
    assert_eq!(check(&pack), Ok(()));
    let flipped = |at: usize| {
        let mut bytes = pack.to_vec();
        bytes[at] ^= 1;
        check(&bytes)
    };
    assert!((0..pack.len()).all(|at| flipped(at).is_err()));
    let weights = pack.windows(7).position(|bytes| bytes == b"weights").unwrap();
    assert_eq!(flipped(weights), Err(Uf2Error::DamagedGame("`Oware`".into())));
}

#[test]
fn a_block_that_comes_twice_does_not_stand_for_a_missing_one() {
    let mut file = Uf2::default().with_firmware(PICOSYSTEM, b"program").unwrap().to_bytes();
    file.copy_within(..512, 512);
    assert_eq!(Uf2::parse(&file), Err(Uf2Error::Damaged));
}
