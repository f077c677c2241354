//! A tree of ludemes that can be edited, in which each node knows what may stand in its place.

use std::fmt;

use pocketlud_language::{Node, Parameters, Term, Value};

use crate::syntax::{preorder, unlabelled};

/// These only join their arguments, which so have the niche of the whole.
const CONNECTIVES: [&str; 6] = ["and", "or", "not", "if", "priority", "do"];

#[derive(Clone, Debug)]
pub(super) struct Gene {
    pub form: Form,
    /// The type that a ludeme yields, or else `list`, `integer`, `decimal`, `string` or `word`.
    pub kind: &'static str,
    pub slot: Slot,
    pub children: Vec<Gene>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Form {
    /// With its head and leading words.
    Call(&'static str),
    List,
    /// As it is written.
    Value(String),
}

/// The parameter that a gene fills. The items of a list have that of the list.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub ludeme: &'static str,
    pub parameter: &'static str,
    pub label: Option<&'static str>,
    /// Its place in the signature.
    pub rank: usize,
    pub is_optional: bool,
}

/// Genes of one niche mean something in each other's place: a condition on where a piece lands
/// speaks of `(to)`, which an end rule cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Niche {
    pub ludeme: &'static str,
    pub parameter: &'static str,
    pub kind: &'static str,
}

/// A gene, and the way to it from the root.
pub(super) struct Locus<'a> {
    pub path: Vec<usize>,
    pub gene: &'a Gene,
    pub niche: Niche,
}

impl Gene {
    /// From a node, and the term that it was bound to.
    pub fn of(node: &Node, term: &Term, slot: Slot) -> Self {
        let value = |kind| (Form::Value(unlabelled(node)), kind, Vec::new());
        let (form, kind, children) = match &term.value {
            Value::Integer(_) => value("integer"),
            Value::Decimal(_) => value("decimal"),
            Value::String(_) => value("string"),
            Value::Word(_) => value("word"),
            Value::List(items) => {
                let item = |(node, term)| Self::of(node, term, slot.of_item());
                (Form::List, "list", node.children().iter().zip(items).map(item).collect())
            }
            Value::Call(call) => {
                let mut parameters = Parameters::of(call.declaration.signature).enumerate();
                let nodes = &node.children()[node.children().len() - call.args.len()..];
                let arguments = nodes.iter().zip(&call.args).filter_map(|(node, (name, term))| {
                    let (rank, parameter) = parameters.find(|(_, it)| it.name == *name)?;
                    let (label, is_optional) = (parameter.label, parameter.optional);
                    let slot =
                        Slot { ludeme: call.name(), parameter: name, label, rank, is_optional };
                    Some(Self::of(node, term, slot))
                });
                (Form::Call(call.name()), call.declaration.yields, arguments.collect())
            }
        };
        Self { form, kind, slot, children }
    }

    /// A ludeme or a list of these genes, to stand where the first stood.
    pub fn around(form: Form, mut children: Vec<Self>) -> Self {
        let (kind, slot) = (children[0].kind, children[0].slot);
        children.iter_mut().for_each(|child| child.slot = slot.of_item());
        Self { form, kind, slot, children }
    }

    /// The name of the ludeme, or nothing.
    pub fn name(&self) -> &'static str {
        if let Form::Call(name) = self.form { name } else { "" }
    }

    /// The value as it is written, or nothing.
    pub fn text(&self) -> &str {
        if let Form::Value(text) = &self.form { text } else { "" }
    }

    pub fn is_connective(&self) -> bool {
        CONNECTIVES.contains(&self.name())
    }

    /// This gene and all beneath it, in the order of the text.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        preorder(self, |gene| &gene.children)
    }

    pub fn named(&self, name: &'static str) -> impl Iterator<Item = &Self> {
        self.all().filter(move |gene| gene.name() == name)
    }

    pub fn size(&self) -> usize {
        self.all().count()
    }

    pub fn at(&self, path: &[usize]) -> &Self {
        path.iter().fold(self, |gene, &child| &gene.children[child])
    }

    pub fn at_mut(&mut self, path: &[usize]) -> &mut Self {
        path.iter().fold(self, |gene, &child| &mut gene.children[child])
    }

    /// Puts another gene in this one's slot.
    pub fn replace(&mut self, other: Self) {
        *self = Self { slot: self.slot, ..other };
    }

    pub fn edit_all(&mut self, edit: &mut impl FnMut(&mut Self)) {
        edit(self);
        self.children.iter_mut().for_each(|child| child.edit_all(edit));
    }

    /// Every gene of the equipment and the rules.
    pub fn loci(&self) -> Vec<Locus<'_>> {
        let mut loci = Vec::new();
        for (index, part) in self.children.iter().enumerate() {
            if ["equipment", "rules"].contains(&part.kind) {
                part.gather(&mut vec![index], part.slot, &mut loci);
            }
        }
        loci
    }

    fn gather<'a>(&'a self, path: &mut Vec<usize>, context: Slot, loci: &mut Vec<Locus<'a>>) {
        for (index, gene) in self.children.iter().enumerate() {
            let inherits = self.is_connective() || self.form == Form::List;
            let context = if inherits { context } else { gene.slot };
            let (ludeme, parameter) = match (context.ludeme, gene.kind) {
                (_, "then") => ("", ""),
                ("forEach Piece", "moves") => ("piece", "moves"),
                _ => (context.ludeme, context.parameter),
            };
            path.push(index);
            let niche = Niche { ludeme, parameter, kind: gene.kind };
            loci.push(Locus { path: path.clone(), gene, niche });
            gene.gather(path, context, loci);
            path.pop();
        }
    }
}

impl Slot {
    fn of_item(self) -> Self {
        Self { label: None, is_optional: true, ..self }
    }
}

/// As Ludii text on one line, without its own label.
impl fmt::Display for Gene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let labelled = |gene: &Self| match gene.slot.label {
            Some(label) => format!("{label}:{gene}"),
            None => gene.to_string(),
        };
        let inner = Vec::from_iter(self.children.iter().map(labelled)).join(" ");
        match &self.form {
            Form::Value(text) => f.write_str(text),
            Form::List => write!(f, "{{{inner}}}"),
            Form::Call(name) if inner.is_empty() => write!(f, "({name})"),
            Form::Call(name) => write!(f, "({name} {inner})"),
        }
    }
}
