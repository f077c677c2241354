//! What is wrong with a rule sheet is said, with its place.

use pocketlud_language::ErrorKind;

use super::{after, build, goals};

const GAME: &str = "(role r) (legal r go) (next done) (<= terminal (true done)) (goal r 100)\n";

#[test]
fn each_fault_is_shown_where_it_is() {
    for (more, expected) in [
        ("(init (a b)", "2:1: this `(` is never closed"),
        ("(init a))", "2:9: this `)` closes nothing"),
        ("(<=)", "2:1: this rule has no head"),
        ("(init ())", "2:7: a name must stand here, and not a bracket"),
        ("(<= p (?x a))", "2:8: a name must stand here, and not a variable"),
        ("(<= p q (<= r s))", "2:9: `<=` cannot stand within a rule"),
        ("(not p)", "2:1: `not` cannot stand as a fact or a head"),
        ("(<= p (not q r))", "2:7: `not` takes one literal"),
        ("(<= p (distinct a))", "2:7: `distinct` takes two terms"),
        ("(legal go)", "2:1: `legal` is written as `(legal ROLE MOVE)`"),
        ("(true a)", "2:1: no rule can conclude `true`"),
        ("(<= (role s) (true a))", "2:5: a role must be a plain fact"),
        ("(<= (legal r ?m) (true done))", "2:14: nothing gives `?m` a value"),
        ("(<= terminal (not (true ?f)))", "2:25: nothing gives `?f` a value"),
        ("(<= (next (a ?x)) (or (role ?x) (true done)))", "2:14: nothing gives `?x` a value"),
        ("(<= (p ?x) (distinct ?x a)) (<= (next ?y) (p ?y))", "2:8: nothing gives `?x` a value"),
        ("(<= went (does r go)) (<= terminal went)", "2:36: `terminal` cannot depend on `does`"),
        ("(<= (init a) (true b))", "2:14: `init` cannot depend on `true`"),
        (
            "(<= p (not q)) (<= q (not p)) (<= terminal p)",
            "2:5: `p` depends on itself through `not`",
        ),
        ("(goal r 101)", "2:1: a goal is a whole number from 0 to 100, and not `101`"),
        ("(sees r a)", "2:1: `sees` belongs to GDL-II"),
    ] {
        let summary = build(&format!("{GAME}{more}")).err().map(|report| report.summary());
        assert!(
            summary.as_ref().is_some_and(|it| it.starts_with(&format!("game.kif:{expected}"))),
            "{more}: {summary:?}"
        );
    }
    for (part, keyword) in
        [("(role r)", "role"), ("(legal r go)", "legal"), ("(goal r 100)", "goal")]
    {
        let summary = build(&GAME.replace(part, "")).err().unwrap().summary();
        assert_eq!(summary, format!("game.kif:1:1: the game has no `{keyword}`"));
    }
}

#[test]
fn a_game_that_grounds_too_large_is_refused_with_the_limit() {
    let numbers = String::from_iter((0..200).map(|number| format!("(n {number})")));
    let ors = "(or (true a) (true b))".repeat(30);
    for (more, limit) in [
        ("(init (t z)) (<= (next (t (s ?n))) (true (t ?n)))".to_owned(), "500 symbols in a term"),
        (format!("{numbers} (<= (legal r (m ?a ?b)) (n ?a) (n ?b))"), "32,767 different moves"),
        (format!("(<= terminal {ors})"), "500,000 literals once each `or` is written out"),
        ("(p ".repeat(101), "100 brackets within brackets"),
        (String::from_iter((0..16).map(|number| format!("(role r{number})"))), "16 roles"),
    ] {
        let report = build(&format!("{GAME}{more}")).err().expect(limit);
        assert_eq!(report.kind(), ErrorKind::TooLarge);
        assert!(
            report.summary().ends_with(&format!("the game needs more than {limit}")),
            "{report}"
        );
    }
}

#[test]
fn what_is_likely_a_slip_gets_a_warning() {
    let warning = |text: &str| {
        build(text).unwrap().warnings().first().map(ToString::to_string).unwrap_or_default()
    };
    assert_eq!(warning(GAME), "");
    let misspelt = warning(&format!("{GAME}(finished now) (<= terminal (finsihed now))"));
    assert!(
        misspelt.contains("2:29: no rule concludes this `finsihed`")
            && misspelt.contains("did you mean `finished`?")
    );

    let undecided = format!("{GAME}(goal r 30)");
    assert!(warning(&undecided).contains("`r` ended with 2 goals"));
    assert_eq!(after(&build(&undecided).unwrap(), &["go"], goals), [30]);

    let stuck = "(role r) (<= (legal r go) (not (true done))) (next done) (<= terminal (true never)) (goal r 7)";
    assert!(warning(stuck).contains("`r` had no legal move before the end"));
    assert_eq!(after(&build(stuck).unwrap(), &["go"], goals), [7]);
}
