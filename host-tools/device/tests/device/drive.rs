use std::fs;
use std::path::{Path, PathBuf};

use pocketlud_device::{Board, Checkout, Drive, DriveError, Uf2};
use tempfile::tempdir;

fn bootloader(root: &Path, name: &str, board_id: &str) -> PathBuf {
    let folder = root.join(name);
    fs::create_dir(&folder).unwrap();
    let info = format!("UF2 Bootloader v3.0\r\nBoard-ID: {board_id}\r\n");
    fs::write(folder.join("INFO_UF2.TXT"), info).unwrap();
    folder
}

#[test]
fn the_one_rp2040_is_found_among_other_drives() {
    let root = tempdir().unwrap();
    let mut folders = vec![
        root.path().into(),
        root.path().join("gone"),
        bootloader(root.path(), "new", "RP2350"),
    ];
    assert!(matches!(Drive::among(folders.clone()), Err(DriveError::NotFound)));
    folders.push(bootloader(root.path(), "RPI-RP2", "RPI-RP2"));
    assert_eq!(Drive::among(folders.clone()).unwrap().path(), folders[3]);
    folders.push(bootloader(root.path(), "RPI-RP2 1", "RPI-RP2"));
    assert!(matches!(Drive::among(folders), Err(DriveError::Several(found)) if found.len() == 2));
}

#[test]
fn a_chosen_folder_gets_the_file() {
    let root = tempdir().unwrap();
    let uf2 = Uf2::default().with_firmware(Board::PicoSystem, b"program").unwrap();
    Drive::at(root.path()).unwrap().write(&uf2).unwrap();
    assert_eq!(fs::read(root.path().join("pocketlud.uf2")).unwrap(), uf2.to_bytes());
    assert!(matches!(Drive::at(&root.path().join("gone")), Err(DriveError::NotAFolder(_))));
    let other = bootloader(root.path(), "new", "RP2350");
    assert!(matches!(Drive::at(&other), Err(DriveError::OtherChip(_))));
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
