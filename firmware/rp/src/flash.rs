//! Writes to the flash that the program runs from.

use core::ops::Range;
use core::{mem, ptr, slice};

use crate::hal::rom_data as rom;
use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};
use pocketlud_firmware::hardware::FlashLayout;

use crate::{model, watchdog};

const PAGE: usize = 256;
const SECTOR: usize = 4096;
const SECTOR_ERASE_COMMAND: u8 = 0x20;

/// The flash that the pack lies in.
pub fn pack_area(layout: &FlashLayout) -> &'static [u8] {
    let area = layout.largest_pack();
    // SAFETY: a layout lies in the mapped flash, and the firmware writes only outside its pack.
    layout.find_pack(unsafe { slice::from_raw_parts(mapped(area.start), area.len()) })
}

fn mapped(offset: u32) -> *const u8 {
    ptr::with_exposed_provenance((FlashLayout::BASE + offset) as usize)
}

/// An area that may be written.
pub struct SaveFlash(pub Range<u32>);

impl ErrorType for SaveFlash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for SaveFlash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
        // A long game is replayed without a look at the buttons.
        watchdog::feed();
        // SAFETY: the range is inside the area, which cannot change while `self` is borrowed.
        bytes.copy_from_slice(unsafe {
            slice::from_raw_parts(mapped(self.0.start + offset), bytes.len())
        });
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.0.len()
    }
}

impl NorFlash for SaveFlash {
    const WRITE_SIZE: usize = 1;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        check_erase(self, from, to)?;
        for sector in (from..to).step_by(SECTOR) {
            change(self.0.start + sector, None);
        }
        Ok(())
    }

    fn write(&mut self, offset: u32, mut bytes: &[u8]) -> Result<(), Self::Error> {
        check_write(self, offset, bytes.len())?;
        let mut offset = (self.0.start + offset) as usize;
        while !bytes.is_empty() {
            let within = offset % PAGE;
            let (part, rest) = bytes.split_at(bytes.len().min(PAGE - within));
            // The ROM writes whole pages, and writing ones changes nothing.
            let mut page = [0xFF; PAGE];
            page[within..][..part.len()].copy_from_slice(part);
            change((offset - within) as u32, Some(&page));
            (offset, bytes) = (offset + part.len(), rest);
        }
        Ok(())
    }
}

/// Erases and writes the spare sector, and says whether it then reads as it should.
pub fn passes_test(layout: &FlashLayout) -> bool {
    let mut spare = SaveFlash(layout.spare_sector());
    // Between them, the two patterns have each bit both ways.
    [0x00, 0xFF].into_iter().all(|mask: u8| {
        let pattern: [u8; PAGE] = core::array::from_fn(|index| index as u8 ^ mask);
        let mut read = [0; PAGE];
        spare.erase(0, SECTOR as u32).is_ok()
            && spare.write(0, &pattern).is_ok()
            && spare.read(0, &mut read).is_ok()
            && read == pattern
    })
}

/// All that runs while the flash is away, looked up while it is still there.
struct Routines {
    connect: unsafe extern "C" fn(),
    leave_mapped_mode: unsafe extern "C" fn(),
    erase: unsafe extern "C" fn(u32, usize, u32, u8),
    program: unsafe extern "C" fn(u32, *const u8, usize),
    flush_cache: unsafe extern "C" fn(),
    enter_mapped_mode: unsafe extern "C" fn(),
}

/// Writes `page` at `offset`, or without one erases the sector there.
fn change(offset: u32, page: Option<&[u8; PAGE]>) {
    // The ROM's own way back to mapped mode would leave reads several times slower than at boot.
    let setup = model::flash_setup();
    let thumb_entry = setup.as_ptr().wrapping_byte_add(1);
    let routines = Routines {
        connect: rom::connect_internal_flash::ptr(),
        leave_mapped_mode: rom::flash_exit_xip::ptr(),
        erase: rom::flash_range_erase::ptr(),
        program: rom::flash_range_program::ptr(),
        flush_cache: rom::flash_flush_cache::ptr(),
        // SAFETY: it is position-independent Thumb code that returns when it is called.
        enter_mapped_mode: unsafe {
            mem::transmute::<*const u32, unsafe extern "C" fn()>(thumb_entry)
        },
    };
    // SAFETY: interrupts are off, DMA is never started, and the arguments are on the stack. Core 1
    // sleeps in RAM, since `run_both` borrows the whole handheld for as long as it does not.
    cortex_m::interrupt::free(|_| unsafe { change_from_ram(&routines, offset, page) });
}

/// # Safety
/// Nothing may read the flash until this returns. So it calls only `routines`.
#[unsafe(link_section = ".ram_text.change_flash")]
#[inline(never)]
unsafe fn change_from_ram(routines: &Routines, offset: u32, page: Option<&[u8; PAGE]>) {
    // SAFETY: the ROM routines are called in their documented order, and end in mapped mode.
    unsafe {
        (routines.connect)();
        (routines.leave_mapped_mode)();
        match page {
            Some(page) => (routines.program)(offset, (&raw const *page).cast(), PAGE),
            None => (routines.erase)(offset, SECTOR, SECTOR as u32, SECTOR_ERASE_COMMAND),
        }
        (routines.flush_cache)();
        (routines.enter_mapped_mode)();
    }
}
