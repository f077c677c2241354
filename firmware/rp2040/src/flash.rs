//! Writes to the flash that the program runs from.

use core::ops::Range;
use core::{mem, ptr, slice};

use embedded_storage::nor_flash::{
    ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash, check_erase, check_read, check_write,
};
use pocketlud_firmware::hardware::FlashLayout;
use rp2040_hal::rom_data as rom;

use crate::chip::BOOT2;

const PAGE: usize = 256;
const SECTOR: usize = 4096;
const SECTOR_ERASE_COMMAND: u8 = 0x20;

/// The flash that the pack lies in.
pub fn pack_area(layout: &FlashLayout) -> &'static [u8] {
    // SAFETY: a layout lies in the mapped flash, and the firmware writes only to its saves.
    unsafe { slice::from_raw_parts(mapped(layout.pack.start), layout.pack.len()) }
}

fn mapped(offset: u32) -> *const u8 {
    ptr::with_exposed_provenance((FlashLayout::BASE + offset) as usize)
}

/// The area for saves.
pub struct SaveFlash(pub Range<u32>);

impl ErrorType for SaveFlash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for SaveFlash {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        check_read(self, offset, bytes.len())?;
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
    // The ROM's own way back to mapped mode would leave reads several times slower than boot2's.
    let mut boot2 = [0_u32; 64];
    for (word, bytes) in boot2.iter_mut().zip(BOOT2.as_chunks().0) {
        *word = u32::from_le_bytes(*bytes);
    }
    let thumb_entry = boot2.as_ptr().wrapping_byte_add(1);
    let routines = Routines {
        connect: rom::connect_internal_flash::ptr(),
        leave_mapped_mode: rom::flash_exit_xip::ptr(),
        erase: rom::flash_range_erase::ptr(),
        program: rom::flash_range_program::ptr(),
        flush_cache: rom::flash_flush_cache::ptr(),
        // SAFETY: boot2 is position-independent Thumb code that returns when it is called.
        enter_mapped_mode: unsafe {
            mem::transmute::<*const u32, unsafe extern "C" fn()>(thumb_entry)
        },
    };
    // SAFETY: interrupts are off, core 1 and DMA are never started, and the arguments are on the stack.
    cortex_m::interrupt::free(|_| unsafe { change_from_ram(&routines, offset, page) });
}

/// # Safety
/// Nothing may read the flash until this returns. So it calls only `routines`.
#[unsafe(link_section = ".data.change_flash")]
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
