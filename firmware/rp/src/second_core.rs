//! Core 1, which takes one job at a time from core 0.
//!
//! Between jobs it sleeps in RAM and keeps nothing on its stack. So flash can be written then, and
//! core 0 may use the whole of the stack.

use core::arch::naked_asm;
use core::ptr;
use core::sync::atomic::{AtomicPtr, Ordering};

use cortex_m::asm;

use crate::hal::multicore::{Multicore, StackAllocation};
use crate::hal::pac::{PPB, PSM};
use crate::hal::sio::SioFifo;
use crate::model::Timer;

type Job<'a> = &'a mut (dyn FnMut() + Send);

/// What cortex-m-rt fills the stack with.
const PAINT: usize = 0xCCCC_CCCC;
/// Its boot ROM answers within microseconds.
const ANSWER_MICROSECONDS: u64 = 10_000;

/// Core 0 sets it, and core 1 clears it when the job is done.
static JOB: AtomicPtr<Job<'static>> = AtomicPtr::new(ptr::null_mut());

unsafe extern "C" {
    static mut _stack_end: usize;
    static mut _core1_stack_start: usize;
}

/// The core that the program does not run on.
pub struct SecondCore {
    is_running: bool,
}

impl SecondCore {
    pub(crate) fn start(mut psm: PSM, mut ppb: PPB, mut fifo: SioFifo, timer: Timer) -> Self {
        // SAFETY: the linker script sets this range aside, and `run_both` keeps core 0 out of it.
        let stack = unsafe {
            StackAllocation::from_raw_parts(&raw mut _stack_end, &raw mut _core1_stack_start)
        };
        // The HAL would wait for ever for a core that does not answer.
        let is_running = answers(&psm, &mut fifo, timer)
            && Multicore::new(&mut psm, &mut ppb, &mut fifo).cores()[1]
                .spawn(stack, || serve(&JOB, work))
                .is_ok();
        if !is_running {
            defmt::error!("core 1 did not start");
        }
        let mut core = Self { is_running };
        // Once it has done a job, it has left the flash.
        core.run_both(&mut || {}, &mut || {});
        core
    }

    /// Runs `own` on this core and `other` on core 1, and returns when both have ended. `other`
    /// has 8 KB of stack. If core 1 did not start, this core runs both.
    ///
    /// # Panics
    /// If this core's stack grows into that of core 1.
    #[unsafe(link_section = ".ram_text.second_core_run_both")]
    #[inline(never)]
    pub fn run_both(&mut self, own: &mut dyn FnMut(), mut other: &mut (dyn FnMut() + Send)) {
        if !self.is_running {
            own();
            return other();
        }
        let guard = &raw mut _core1_stack_start;
        defmt::assert!(
            cortex_m::register::msp::read() as usize > guard.addr(),
            "no stack for core 1"
        );
        // SAFETY: the word lies between the two cores' stacks.
        unsafe { guard.write_volatile(PAINT) };
        JOB.store((&raw mut other).cast(), Ordering::Release);
        asm::dsb();
        asm::sev();
        own();
        // If core 1 hangs, the watchdog ends this wait.
        while !JOB.load(Ordering::Acquire).is_null() {
            asm::wfe();
        }
        // SAFETY: as above.
        defmt::assert!(unsafe { guard.read_volatile() } == PAINT, "the cores' stacks met");
    }
}

/// Resets core 1, and says whether its boot ROM then announces itself.
fn answers(psm: &PSM, fifo: &mut SioFifo, timer: Timer) -> bool {
    psm.frce_off().modify(|_, w| w.proc1().set_bit());
    while psm.frce_off().read().proc1().bit_is_clear() {}
    fifo.drain();
    psm.frce_off().modify(|_, w| w.proc1().clear_bit());
    let end = timer.get_counter().ticks() + ANSWER_MICROSECONDS;
    while !fifo.is_read_ready() && timer.get_counter().ticks() < end {}
    fifo.read().is_some()
}

#[unsafe(link_section = ".ram_text.second_core_work")]
extern "C" fn work(job: *mut Job<'static>) {
    // SAFETY: core 0 stays in `run_both`, and leaves the job alone, until `JOB` is cleared.
    unsafe { (*job)() }
}

/// Calls `work` with each pointer that appears in `job`. It is in assembly so that it is sure to
/// use neither the flash nor the stack.
#[unsafe(naked)]
#[unsafe(link_section = ".ram_text.second_core_serve")]
extern "C" fn serve(job: &AtomicPtr<Job<'static>>, work: extern "C" fn(*mut Job<'static>)) -> ! {
    naked_asm!(
        "mov r4, r0",
        "mov r5, r1",
        "b 2f",
        "1: wfe",
        "2: ldr r0, [r4]",
        "cmp r0, #0",
        "beq 1b",
        "dmb",
        "blx r5",
        "movs r0, #0",
        "dmb",
        "str r0, [r4]",
        "dsb",
        "sev",
        "b 2b",
    )
}
