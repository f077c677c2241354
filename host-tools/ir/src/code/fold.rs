//! Folding constants as nodes are built.

use super::{Action, Arithmetic, Code, Entry, LookupTable, Op, SetSource, Shared, nothing};

/// `code`, or something simpler that does the same.
pub(super) fn fold(code: Code) -> Code {
    match code.op {
        Op::Arithmetic(operation) => arithmetic(code, operation),
        Op::Equal | Op::Less => comparison(code),
        Op::Sequence => steps(code),
        Op::If => choice(code),
        Op::Lookup(_) => lookup(code),
        _ => other(code),
    }
}

fn arithmetic(mut code: Code, operation: Arithmetic) -> Code {
    use Arithmetic::{Add, Divide, Maximum, Multiply, Subtract};
    match (code.args[0].constant(), operation, code.args[1].constant()) {
        (Some(a), _, Some(b)) => operation.apply(a, b).map_or(code, Code::from),
        (Some(_), Add | Multiply, None) => {
            code.args.reverse();
            arithmetic(code, operation)
        }
        (_, Add, Some(0)) | (_, Multiply | Divide, Some(1)) => code.into_arg(0),
        (_, Subtract, Some(b)) => code.into_arg(0) + b.wrapping_neg(),
        (_, Add, Some(b)) if code.args[0].op == code.op => match code.args[0].args[1].constant() {
            Some(inner) => code.into_arg(0).into_arg(0) + inner.wrapping_add(b),
            None => code,
        },
        (_, Maximum, Some(b)) if code.args[0].bounds().0 >= b => code.into_arg(0),
        _ => code,
    }
}

fn comparison(mut code: Code) -> Code {
    let ((a_low, a_high), (b_low, b_high)) = (code.args[0].bounds(), code.args[1].bounds());
    let same = code.args[0].is_atom() && code.args[0] == code.args[1];
    match code.op {
        Op::Less if a_high < b_low => true.into(),
        Op::Less if same || a_low >= b_high => false.into(),
        Op::Equal if a_high < b_low || b_high < a_low => false.into(),
        Op::Equal if same || (a_low == b_high && a_high == b_low) => true.into(),
        Op::Equal if (a_low, a_high) == (0, 1) && code.args[1].is(1) => code.into_arg(0),
        Op::Equal if (a_low, a_high) == (0, 1) && code.args[1].is(0) => !code.into_arg(0),
        // With the constant second, one form of instruction serves.
        Op::Equal if code.args[0].constant().is_some() => {
            code.args.reverse();
            code
        }
        Op::Less if code.args[0].constant().is_some() => code.into_arg(1).at_least(a_low + 1),
        _ => code,
    }
}

fn steps(mut code: Code) -> Code {
    if code.args.iter().any(|step| step.op == Op::Sequence) {
        let flatten = |step: Code| if step.op == Op::Sequence { step.args } else { vec![step] };
        code.args = code.args.into_iter().flat_map(flatten).collect();
    }
    if code.args.len() == 1 { code.into_arg(0) } else { code }
}

fn choice(mut code: Code) -> Code {
    let [condition, then, otherwise] = &code.args[..] else { return code };
    match condition.constant() {
        Some(0) => code.into_arg(2),
        Some(_) => code.into_arg(1),
        None if then.is(1) && otherwise.is(0) => code.into_arg(0),
        None if then.is(0) && otherwise.is(1) => !code.into_arg(0),
        None if then.args.is_empty() && then == otherwise && !stores(condition) => code.into_arg(1),
        None if condition.op == Op::Not => {
            code.args[0] = code.args[0].args.remove(0);
            code.args.swap(1, 2);
            code
        }
        None => code,
    }
}

/// A condition may note its answer, and must then be asked even if nothing depends on it.
fn stores(code: &Code) -> bool {
    code.has(&|op| matches!(op, Op::Act(Action::Store(_))))
}

fn lookup(code: Code) -> Code {
    let (Op::Lookup(table), [key, index]) = (&code.op, &code.args[..]) else { return code };
    let (low, high) = key.bounds();
    let is_known = low >= 0 && (high as usize) < table.rows.len();
    let with_row = |row: Shared<Vec<Entry>>, index: &Code| {
        let table = LookupTable { rows: vec![row], default: table.default.clone() };
        Code::new(Op::Lookup(Shared::new(table)), [0.into(), index.clone()])
    };
    match (key.constant(), index.constant()) {
        (Some(key), Some(index)) => table.get(key, index).clone().into(),
        (None, Some(index)) => {
            let column = (0..table.rows.len()).map(|key| table.get(key as i32, index).clone());
            with_row(Shared::new(column.collect()), key)
        }
        _ if table.entries().all(|entry| *entry == table.default) => table.default.clone().into(),
        (Some(0), None) if table.rows.len() == 1 => uniform_row(code),
        _ if is_known && table.rows[low as usize..=high as usize].is_sorted_by(|a, b| a == b) => {
            with_row(table.rows[low as usize].clone(), index)
        }
        _ => code,
    }
}

/// Folds a lookup whose index can only reach equal entries, or entries equal to itself.
fn uniform_row(code: Code) -> Code {
    let Op::Lookup(table) = &code.op else { return code };
    let (low, high) = code.args[1].bounds();
    let Some(reached) = table.row(0).get(low as usize..=high as usize) else { return code };
    if reached.iter().all(|entry| *entry == reached[0]) {
        reached[0].clone().into()
    } else if reached.iter().zip(low..).all(|(entry, index)| entry.number() == Some(index)) {
        code.into_arg(1)
    } else {
        code
    }
}

fn other(code: Code) -> Code {
    match (&code.op, &code.args[..]) {
        (Op::Not, [truth]) if truth.op == Op::Not => code.into_arg(0).into_arg(0),
        (Op::Within(..), [value]) if value.constant().is_some() => code.into_arg(0),
        (Op::Owner(_) | Op::Load(_) | Op::Contains(_), [.., site])
            if site.constant().is_some_and(|site| site < 0) =>
        {
            0.into()
        }
        (Op::Not, [truth]) => truth.constant().map_or(code, |truth| (truth == 0).into()),
        (Op::Contains(SetSource::Fixed(rows)), [row, site]) => {
            let set = row.constant().and_then(|row| rows.get(row as usize));
            let known = set.zip(site.constant()).map(|(set, site)| set.contains(&site));
            known.map_or(code, Code::from)
        }
        (Op::Switch, [index, cases @ ..]) => match index.constant() {
            Some(index) => {
                let case = (index as usize).min(cases.len() - 1);
                code.into_arg(case + 1)
            }
            None if cases.iter().all(Code::is_nothing) => nothing(),
            None => code,
        },
        (Op::While, [condition, _]) if condition.is(0) => nothing(),
        (Op::ForItems(_), [Code { op: Op::List(items), .. }, _]) if items.is_empty() => nothing(),
        (Op::Let(local), [_, body]) if body.op == Op::Local(*local) => code.into_arg(0),
        (Op::Let(_) | Op::LetSet(_), [.., body]) if body.constant().is_some() => body.clone(),
        (
            Op::Let(_)
            | Op::LetSet(_)
            | Op::ForItems(_)
            | Op::ForMembers(..)
            | Op::Batch
            | Op::Defer
            | Op::Journal(_)
            | Op::Fork
            | Op::Longest(_),
            [.., body],
        ) if body.is_nothing() => nothing(),
        (Op::Block(_), [body]) if body.is_nothing() => false.into(),
        (Op::Block(label), [body]) if body.op == Op::Break(*label) => true.into(),
        _ => code,
    }
}

#[cfg(test)]
mod tests {
    use crate::{Code, Entry, Names, Op, choose};

    #[test]
    fn constants_fold() {
        assert_eq!(choose((Code::from(2) * 3 - 1).equals(5), 7, 8), 7.into());
    }

    #[test]
    fn a_division_by_zero_is_left_for_the_engine_to_report() {
        assert_eq!((Code::from(1) % 0).constant(), None);
    }

    #[test]
    fn bounds_decide_comparisons() {
        assert_eq!(Code::leaf(Op::Mover(2)).greater(0), true.into());
        assert_eq!(Names::default().local().get().greater(0).constant(), None);
    }

    #[test]
    fn a_lookup_is_bounded_by_the_entries_that_it_can_reach() {
        let entries = [-1, 5, 7, -1].map(Entry::from).to_vec();
        assert_eq!(Code::leaf(Op::Mover(2)).look_up(entries.clone(), 9).bounds(), (5, 7));
        assert_eq!(Code::leaf(Op::Mover(4)).look_up(entries, 9).bounds(), (-1, 9));
    }

    #[test]
    fn a_table_folds_when_every_reachable_entry_is_the_same() {
        let entries = [0, 9, 9].map(Entry::from).to_vec();
        assert_eq!(Code::leaf(Op::Mover(2)).look_up(entries.clone(), 0), 9.into());
        assert_eq!(Code::leaf(Op::Mover(3)).look_up(entries, 0).constant(), None);
    }
}
