//! How ludemes are declared.

// It has tests of its own, and needs nothing else of the compiler.
#[allow(dead_code)]
#[path = "../../src/declaration/arguments.rs"]
mod arguments;

use pocketlud_compiler::grammar;

#[test]
fn every_type_in_a_signature_is_defined() {
    assert_eq!(grammar().undefined_types(), [""; 0]);
}

#[test]
fn every_ludeme_has_an_example_of_itself() {
    assert_eq!(grammar().faulty_examples(), [""; 0]);
}
