use pocketlud_language::{Description, Library, Report, Variant};

use crate::{SAMPLE, expand, expand_with};

fn choose(options: &[&str], ruleset: Option<&str>) -> Result<Description, Report> {
    let options = options.iter().map(|&option| option.to_owned()).collect();
    expand_with(SAMPLE, &Library::default(), &Variant { options, ruleset: ruleset.map(Into::into) })
}

#[test]
fn options_override_the_ruleset_which_overrides_the_default() {
    let cases: [(&[&str], _, _); 5] = [
        (&[], None, 2),
        (&["seats/three"], None, 3),
        (&[], Some("Ruleset/Crowd (Observed)"), 3),
        (&[], Some("crowd"), 3),
        (&["Seats/Two"], Some("Crowd"), 2),
    ];
    for (options, ruleset, players) in cases {
        let description = choose(options, ruleset).unwrap();
        let count = description.game().find("players").unwrap().children()[0].integer();
        assert_eq!(count, Some(players), "{options:?} {ruleset:?}");
    }
}

#[test]
fn the_default_is_the_first_item_with_the_most_stars() {
    let text = r#"(game <N> "Disc<N:b>" <N:c>) (option "N" <N> args:{<a> <b> <c>} {
        (item "1" <1> <1> <> "")* (item "2" <(> 2 1)> <2> <> "a > b")**
        (item "3" <3> <3> <> "")**})"#;
    let description = expand(text).unwrap();
    assert_eq!(description.game().to_string(), r#"(game (> 2 1) "Disc2")"#);
    let option = &description.options()[0];
    assert_eq!((option.setting().as_str(), option.items[1].description.as_str()), ("N/2", "a > b"));
}

#[test]
fn an_unknown_variant_is_refused_with_those_on_offer() {
    let cases = [
        (choose(&["Seats/Nine"], None), "choose `Seats/Two` or `Seats/Three`"),
        (choose(&["Seat/Two"], None), "did you mean `Seats`?"),
        (choose(&[], Some("Solo")), "choose `Ruleset/Crowd (Observed)`"),
    ];
    for (result, help) in cases {
        let report = result.unwrap_err().to_string();
        assert!(report.ends_with(help), "{report}");
    }
}

#[test]
fn self_contained_text_keeps_the_variant() {
    let chosen = choose(&["Seats/Three"], None).unwrap();
    let again = expand(&chosen.self_contained()).unwrap();
    assert_eq!(again.game().to_string(), chosen.game().to_string());
    assert_eq!(again.metadata().unwrap().to_string(), chosen.metadata().unwrap().to_string());
}
