use std::cell::Cell;
use std::fs;
use std::path::{Path, PathBuf};

use pocketlud_device::{Checkout, Chip, Delivery, Drive, DriveError, Uf2};
use tempfile::tempdir;

use crate::{PICO_2, PICOSYSTEM};

fn bootloader(root: &Path, name: &str, board_id: &str) -> PathBuf {
    let folder = root.join(name);
    fs::create_dir(&folder).unwrap();
    let info = format!("UF2 Bootloader v3.0\r\nBoard-ID: {board_id}\r\n");
    fs::write(folder.join("INFO_UF2.TXT"), info).unwrap();
    folder
}

#[test]
fn the_one_drive_of_the_boards_chip_is_found_among_others() {
    let root = tempdir().unwrap();
    let mut folders =
        vec![root.path().into(), root.path().join("gone"), bootloader(root.path(), "m4", "SAMD51")];
    let find = |folders: &[PathBuf], board| Drive::among(folders.to_vec(), board);
    assert_eq!(find(&folders, PICO_2).unwrap_err().to_string(), "no RP2350 drive is mounted");
    folders.push(bootloader(root.path(), "RP2350", "RP2350"));
    assert!(matches!(
        find(&folders, PICOSYSTEM),
        Err(DriveError::WrongChip { found: Chip::Rp2350, .. })
    ));
    folders.push(bootloader(root.path(), "RPI-RP2", "RPI-RP2"));
    assert_eq!(find(&folders, PICO_2).unwrap().path(), folders[3]);
    assert_eq!(find(&folders, PICOSYSTEM).unwrap().path(), folders[4]);
    folders.push(bootloader(root.path(), "RPI-RP2 1", "RPI-RP2"));
    assert!(
        matches!(find(&folders, PICOSYSTEM), Err(DriveError::Several(_, found)) if found.len() == 2)
    );
}

#[test]
fn a_chosen_folder_gets_the_file() {
    let root = tempdir().unwrap();
    let uf2 = Uf2::default().with_firmware(PICOSYSTEM, b"program").unwrap();
    let delivery = Drive::at(root.path(), PICOSYSTEM).unwrap().write(&uf2, |_| {}).unwrap();
    assert_eq!(delivery, Delivery::OrdinaryFolder);
    assert_eq!(fs::read(root.path().join("pocketlud.uf2")).unwrap(), uf2.to_bytes());
    assert!(matches!(
        Drive::at(&root.path().join("gone"), PICOSYSTEM),
        Err(DriveError::NotAFolder(_))
    ));
    let other = bootloader(root.path(), "m4", "SAMD51");
    assert!(matches!(Drive::at(&other, PICOSYSTEM), Err(DriveError::OtherChip(..))));
}

#[test]
fn only_a_drive_that_goes_after_the_last_block_is_a_restart() {
    let uf2 = Uf2::default().with_firmware(PICOSYSTEM, &[7; 256 << 10]).unwrap();
    let goes_at = |share: f64| {
        let root = tempdir().unwrap();
        let (folder, arrived) = (bootloader(root.path(), "RPI-RP2", "RPI-RP2"), Cell::new(0.0));
        Drive::at(&folder, PICOSYSTEM).unwrap().write(&uf2, |more| {
            arrived.set(arrived.get() + more);
            if arrived.get() == share {
                fs::remove_file(folder.join("INFO_UF2.TXT")).unwrap();
            }
        })
    };
    assert!(matches!(goes_at(0.75), Err(DriveError::Unplugged(_))));
    assert_eq!(goes_at(1.0).unwrap(), Delivery::Restarted);
    assert_eq!(goes_at(f64::INFINITY).unwrap(), Delivery::Unconfirmed);
}

#[test]
fn a_checkout_is_found_from_any_folder_in_it() {
    let root = tempdir().unwrap();
    let boards = root.path().join("checkout/firmware/rp2040");
    fs::create_dir_all(&boards).unwrap();
    fs::write(boards.join("Cargo.toml"), "").unwrap();
    assert_eq!(
        Checkout::around(&boards).unwrap(),
        Checkout::around(&root.path().join("checkout")).unwrap()
    );
    assert_eq!(Checkout::around(&root.path().join("elsewhere")), None);
}
