//! Logging that vanishes without the `defmt` feature.

/// Logs a line, in defmt's format syntax.
macro_rules! log {
    ($format:literal $(, $value:expr)* $(,)?) => {{
        #[cfg(feature = "defmt")]
        defmt::info!($format $(, $value)*);
        $(let _ = &$value;)*
    }};
}
