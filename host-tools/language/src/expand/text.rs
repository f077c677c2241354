//! Text that remembers where it came from.

use std::ops::{Deref, Range};

use crate::Span;

/// A string pasted together from stretches of files.
#[derive(Clone, Debug, Default)]
pub struct Text {
    string: String,
    pieces: Vec<Piece>,
}

/// The start of a stretch that was written in one place.
#[derive(Clone, Copy, Debug)]
struct Piece {
    at: u32,
    origin: Span,
}

impl Piece {
    /// The origin of one of this piece's bytes.
    fn origin_of(self, at: usize) -> Span {
        let (origin, skipped) = (self.origin, at as u32 - self.at);
        match origin.definition {
            0 => Span { start: origin.start + skipped, end: origin.start + skipped + 1, ..origin },
            _ => Span { offset: origin.offset + skipped, ..origin },
        }
    }
}

impl Text {
    /// The whole of a file.
    pub fn original(string: String) -> Self {
        Self { string, pieces: vec![Piece { at: 0, origin: Span::default() }] }
    }

    /// The body of a library's definition, attributed to the author's call.
    pub fn called_at(&self, call: Span, definition: u32) -> Self {
        let mut text = self.clone();
        for Piece { origin, .. } in &mut text.pieces {
            *origin = Span { definition, offset: origin.start, ..call };
        }
        text
    }

    /// Appends a stretch of another text.
    pub fn push(&mut self, other: &Self, range: Range<usize>) {
        let pieces = other.pieces[other.piece_at(range.start)..].iter();
        for piece in pieces.take_while(|piece| !range.is_empty() && (piece.at as usize) < range.end)
        {
            let from = range.start.max(piece.at as usize);
            let at = (self.string.len() + from - range.start) as u32;
            self.pieces.push(Piece { at, origin: piece.origin_of(from) });
        }
        self.string.push_str(&other.string[range]);
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut slice = Self::default();
        slice.push(self, range);
        slice
    }

    /// A copy that lacks these stretches, which are in order and do not overlap.
    pub fn without(&self, cuts: impl IntoIterator<Item = Range<usize>>) -> Self {
        let (mut rest, mut from) = (Self::default(), 0);
        for cut in cuts {
            rest.push(self, from..cut.start);
            from = cut.end;
        }
        rest.push(self, from..self.len());
        rest
    }

    /// Where the author wrote a stretch, or its start if the rest is from elsewhere.
    pub fn span(&self, range: Range<usize>) -> Span {
        let origin = |at| {
            self.pieces.get(self.piece_at(at)).map_or(Span::default(), |piece| piece.origin_of(at))
        };
        let (first, last) = (origin(range.start), origin(range.end.saturating_sub(1)));
        if first.definition == 0 { Span { end: first.end.max(last.end), ..first } } else { first }
    }

    /// The bytes of memory that it fills.
    pub fn weight(&self) -> usize {
        self.string.len() + size_of_val(&self.pieces[..])
    }

    fn piece_at(&self, at: usize) -> usize {
        self.pieces.partition_point(|piece| piece.at as usize <= at).saturating_sub(1)
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.string
    }
}
