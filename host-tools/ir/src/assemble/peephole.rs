//! Taking needless jumps, and code that never runs, out of finished code.

use pocketlud_engine::format::{Instruction as I, Target};

/// Jumps that lead round in a circle are followed only so far.
const LONGEST_CHAIN: usize = 16;

/// Each round uncovers a little for the next, and this many find nearly all.
const ROUNDS: usize = 3;

/// Tidies `code`, which the engine starts at `entries`. Gives the new address of each old one.
pub(super) fn tidy(code: &mut Vec<I>, entries: &[usize]) -> Vec<usize> {
    let mut addresses: Vec<_> = (0..=code.len()).collect();
    for _ in 0..ROUNDS {
        let entries: Vec<_> = entries.iter().map(|&entry| addresses[entry]).collect();
        shorten_jumps(code);
        end_sooner(code);
        decide_tests(code, &entries);
        let mut is_kept = reachable(code, &entries);
        is_kept[0] |= matches!(code[0], I::Constants { .. });
        drop_jumps(code, &entries, &mut is_kept);
        let moved = compact(code, &is_kept);
        addresses.iter_mut().for_each(|address| *address = moved[*address]);
    }
    addresses
}

fn target_of(mut instruction: I) -> Option<usize> {
    instruction.target_mut().map(|target| target.0.into())
}

/// Where control can go from `at`, apart from the next instruction. A switch counts its table.
fn branches(code: &[I], at: usize) -> impl Iterator<Item = usize> + use<> {
    let cases = if let I::Switch { len, .. } = code[at] { usize::from(len) + 1 } else { 0 };
    (at + 1..at + 1 + cases).chain(target_of(code[at]))
}

fn leaves(instruction: I) -> bool {
    matches!(
        instruction,
        I::Halt {} | I::EndPly {} | I::Reject {} | I::RejectUnlessZero { .. } | I::Return { .. }
    )
}

fn goes_on(instruction: I) -> bool {
    !matches!(instruction, I::Jump { .. }) && !leaves(instruction)
}

/// Whether control can come to each instruction from any but the one before it.
fn entered(code: &[I], entries: &[usize]) -> Vec<bool> {
    let mut is_entered = vec![false; code.len() + 1];
    for at in (0..code.len()).flat_map(|at| branches(code, at)).chain(entries.iter().copied()) {
        is_entered[at] = true;
    }
    is_entered
}

fn reachable(code: &[I], entries: &[usize]) -> Vec<bool> {
    let (mut is_reached, mut waiting) = (vec![false; code.len()], entries.to_vec());
    while let Some(at) = waiting.pop() {
        if at < code.len() && !std::mem::replace(&mut is_reached[at], true) {
            waiting.extend(branches(code, at).chain(goes_on(code[at]).then_some(at + 1)));
        }
    }
    is_reached
}

/// Points each jump past the plain jumps that it leads to, and ends a run without one.
fn shorten_jumps(code: &mut [I]) {
    for at in 0..code.len() {
        for _ in 0..LONGEST_CHAIN {
            match (target_of(code[at]).and_then(|to| code.get(to).copied()), code[at]) {
                (Some(I::Jump { target }), _) => *code[at].target_mut().expect("a jump") = target,
                (Some(last), I::Jump { .. }) if leaves(last) => code[at] = last,
                _ => break,
            }
        }
    }
}

/// Lets an instruction end the run too, where nothing else can follow it.
fn end_sooner(code: &mut [I]) {
    for at in 1..code.len() {
        code[at - 1] = match code[at - 1..=at] {
            [I::Advance {}, I::Halt {}] => I::EndPly {},
            [I::JumpUnlessIs { a, target, value: 0 }, I::Halt {}]
                if code.get(usize::from(target.0)) == Some(&I::Reject {}) =>
            {
                I::RejectUnlessZero { a }
            }
            _ => continue,
        };
    }
}

/// Where a register gets a constant just before a jump to a test of it, jumps to the outcome.
fn decide_tests(code: &mut [I], entries: &[usize]) {
    let is_entered = entered(code, entries);
    for at in (1..code.len()).filter(|&at| !is_entered[at]) {
        let (I::Constant { to, value: known }, I::Jump { target: test }) = (code[at - 1], code[at])
        else {
            continue;
        };
        let (jumps, target) = match code.get(usize::from(test.0)) {
            Some(&I::JumpIfIs { a, target, value }) if a == to => (known == value, target),
            Some(&I::JumpUnlessIs { a, target, value }) if a == to => (known != value, target),
            Some(&I::JumpIfBelow { a, target, value }) if a == to => (known < value, target),
            Some(&I::JumpUnlessBelow { a, target, value }) if a == to => (known >= value, target),
            _ => continue,
        };
        code[at] = I::Jump { target: if jumps { target } else { Target(test.0 + 1) } };
    }
}

/// Drops each jump to the next instruction, and each that a test only jumps over.
fn drop_jumps(code: &mut [I], entries: &[usize], is_kept: &mut [bool]) {
    let (is_entered, mut at) = (entered(code, entries), 0);
    while at < code.len() {
        let following = (at + 1..code.len()).find(|&next| is_kept[next]);
        match code[at] {
            // The jumps of a switch are found by their places.
            I::Switch { len, .. } => at += usize::from(len) + 1,
            _ if !is_kept[at] => {}
            I::Jump { target } if Some(target.0.into()) == following => is_kept[at] = false,
            I::Jump { target }
                if at > 0 && !is_entered[at] && target_of(code[at - 1]) == following =>
            {
                if let Some(test) = opposite(code[at - 1], target) {
                    (code[at - 1], is_kept[at]) = (test, false);
                }
            }
            _ => {}
        }
        at += 1;
    }
}

/// The test that jumps to `target` when `test` does not jump.
fn opposite(mut test: I, target: Target) -> Option<I> {
    *test.target_mut()? = target;
    Some(match test {
        I::JumpIfEqual { a, b, .. } => I::JumpUnlessEqual { a, b, target },
        I::JumpUnlessEqual { a, b, .. } => I::JumpIfEqual { a, b, target },
        I::JumpIfLess { a, b, .. } => I::JumpUnlessLess { a, b, target },
        I::JumpUnlessLess { a, b, .. } => I::JumpIfLess { a, b, target },
        I::JumpIfIs { a, value, .. } => I::JumpUnlessIs { a, value, target },
        I::JumpUnlessIs { a, value, .. } => I::JumpIfIs { a, value, target },
        I::JumpIfBelow { a, value, .. } => I::JumpUnlessBelow { a, value, target },
        I::JumpUnlessBelow { a, value, .. } => I::JumpIfBelow { a, value, target },
        I::JumpIfFixed { ref mut wanted, .. }
        | I::JumpIfStored { ref mut wanted, .. }
        | I::JumpIfMember { ref mut wanted, .. }
        | I::JumpIfCovers { ref mut wanted, .. }
        | I::JumpIfAny { ref mut wanted, .. } => {
            *wanted ^= true;
            test
        }
        I::JumpOnByte { ref mut when, .. }
        | I::JumpOnHalf { ref mut when, .. }
        | I::JumpOnWord { ref mut when, .. }
        | I::JumpOnEntry { ref mut when, .. } => {
            *when = !*when;
            test
        }
        _ => return None,
    })
}

/// Leaves only what is kept, and gives the new address of each old one.
fn compact(code: &mut Vec<I>, is_kept: &[bool]) -> Vec<usize> {
    let mut moved = vec![0];
    moved.extend(is_kept.iter().scan(0, |kept, &is_kept| {
        *kept += usize::from(is_kept);
        Some(*kept)
    }));
    let mut fates = is_kept.iter();
    code.retain(|_| fates.next() == Some(&true));
    for target in code.iter_mut().filter_map(I::target_mut) {
        target.0 = moved[usize::from(target.0)] as u16;
    }
    moved
}

#[cfg(test)]
mod tests {
    use pocketlud_engine::format::Register;

    use super::*;

    const A: Register = Register(30);
    const HALT: I = I::Halt {};

    fn jump(to: u16) -> I {
        I::Jump { target: Target(to) }
    }

    fn tidied(code: &[I]) -> Vec<I> {
        let mut code = code.to_vec();
        tidy(&mut code, &[0]);
        code
    }

    #[test]
    fn a_test_over_a_jump_is_turned_round() {
        let test = I::JumpIfIs { a: A, target: Target(2), value: 7 };
        let turned = I::JumpUnlessIs { a: A, target: Target(2), value: 7 };
        let code = [test, jump(3), I::Save {}, I::Restore {}, HALT];
        assert_eq!(tidied(&code), [turned, I::Save {}, I::Restore {}, HALT]);
    }

    #[test]
    fn a_counted_loop_is_entered_without_its_test() {
        let (start, step) =
            (I::Constant { to: A, value: 0 }, I::AddConstant { to: A, a: A, value: 1 });
        let again = |to| I::JumpIfBelow { a: A, target: Target(to), value: 3 };
        assert_eq!(tidied(&[start, jump(3), step, again(2), HALT]), [start, step, again(1), HALT]);
    }

    #[test]
    fn a_switch_keeps_every_jump_of_its_table() {
        let code =
            [I::Switch { index: A, len: 1 }, jump(4), jump(3), I::Save {}, I::Restore {}, HALT];
        assert_eq!(tidied(&code), code);
    }
}
