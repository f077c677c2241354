use pocketlud_language::{Alias, Grammar};

use crate::{SAMPLE, compile, grammar};

fn rule(text: &str) -> pocketlud_language::Call {
    let game = compile(&format!("(game \"G\" {text})")).unwrap();
    game.call().unwrap().call("rules").unwrap().clone()
}

#[test]
fn arguments_get_the_names_of_their_parameters() {
    let cases = [
        ("(is Empty End)", "(is Empty site=-2)"),
        ("(is Empty Vertex Mover)", "(is Empty kind=Vertex site=Mover)"),
        ("(is Line 3 exact:false)", "(is Line length=3 exact=False)"),
        ("(is In 4)", "(is In region=4)"),
        ("(is In 4 (sites {}))", "(is In site=4 region=(sites int={}))"),
        ("(!= (mover) (sites Top))", "(!= left=(mover) right=(sites Top))"),
    ];
    for (text, bound) in cases {
        assert_eq!(rule(text).to_string(), bound);
    }
}

#[test]
fn a_types_own_ludemes_come_before_its_aliases() {
    let call = rule("(is In (if True 1 2) (if True 1 2))");
    let yields = |name| call.call(name).unwrap().declaration.yields;
    assert_eq!((yields("site"), yields("region")), ("int", "region"));
}

#[test]
fn deep_overloads_are_not_exponential() {
    let nested =
        |leaf| format!("(game \"G\" (is In {}{leaf}{}))", "(if True 1 ".repeat(90), ")".repeat(90));
    assert!(compile(&nested("2")).is_ok());
    assert!(compile(&nested("2.5")).unwrap_err().summary().ends_with("not `2.5`"));
}

#[test]
fn walking_visits_every_call_in_order() {
    let mut names = Vec::new();
    compile(SAMPLE).unwrap().walk(&mut |call| names.push(call.name()));
    assert_eq!(names, ["game", "players", "is Line", "is In", "mover", "sites", "not", "is Empty"]);
}

#[test]
fn the_grammar_prints_itself() {
    let text = grammar().to_string();
    assert!(
        text.starts_with("bool ::= True | False\n    (!= left=int right=int)\n        Whether two"),
        "{text}"
    );
}

#[test]
fn a_type_that_nothing_yields_is_found() {
    static LOOSE: Alias = Alias { name: "steps", takes: "{step|steps}|string" };
    assert!(grammar().undefined_types().is_empty());
    assert_eq!(Grammar::new([], [&LOOSE]).undefined_types(), ["step"]);
}

#[test]
fn completion_offers_what_fits_where_the_text_ends() {
    let offered = |before| {
        Vec::from_iter(grammar().complete(before).into_iter().map(|it| it.text)).join(", ")
    };
    assert_eq!(offered("(ga"), "game");
    assert_eq!(offered("(game \"(\" (players 2) {(not ("), "!=, is Empty, is In, is Line, not");
    assert_eq!(offered("(is L"), "Empty, In, Line");
    assert_eq!(offered("(is Line 3 exact:True "), "Mover, through:");
    assert_eq!(offered("(is Line 3 // (\n exact:"), "False, True");
    assert_eq!(offered("(is Line 3 through:(m"), "if, mover, sites, sites Top");
    for nowhere in ["", "(mover) ", "(game \"(is ", "(is // of "] {
        assert_eq!(offered(nowhere), "");
    }
}

#[test]
fn a_word_is_looked_up_as_a_name_a_type_a_keyword_or_a_label() {
    let found = |word| {
        let article = grammar().look_up(word)?;
        Ok(Vec::from_iter(article.ludemes.iter().map(|it| it.name())).join(", "))
    };
    assert_eq!(found("is"), Ok("is Empty, is In, is Line".into()));
    assert_eq!(found("(is line)"), Ok("is Line".into()));
    assert_eq!(found("region"), Ok("if, sites, sites Top".into()));
    assert_eq!(found("Vertex"), Ok("is Empty".into()));
    assert_eq!(found("exact:"), Ok("is Line".into()));
    let refusal = "the language has no `movr`\nhelp: did you mean `mover`?";
    assert_eq!(found("movr"), Err(refusal.to_owned()));
}

#[test]
fn an_example_must_use_its_own_ludeme() {
    let faulty = grammar().faulty_examples();
    assert!(faulty.contains(&"(mover)") && faulty.contains(&"(sites Top)"), "{faulty:?}");
    assert!(!faulty.contains(&"(not bool)"));
}
