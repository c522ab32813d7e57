//! `events.d.ts` may leave out what the page does not use, but all that it says must be in the `.proto` files.

use std::collections::HashMap;

use prost::Message;
use prost_types::{
    DescriptorProto, FieldDescriptorProto, FileDescriptorSet,
    field_descriptor_proto::{Label, Type},
};

const DECLARATIONS: &str = include_str!("../../../page/events.d.ts");

/// As much of TypeScript's types as the file needs.
#[derive(Debug)]
enum Declared {
    Named(String),
    Literal(String),
    Object(Vec<(String, Declared)>),
    List(Box<Declared>),
    Union(Vec<Declared>),
    Map,
}

/// Reads a type from the start of a text without comments.
struct TypeParser<'a>(&'a str);

impl TypeParser<'_> {
    fn eat(&mut self, mark: &str) -> bool {
        self.0.trim_start().strip_prefix(mark).map(|rest| self.0 = rest).is_some()
    }

    fn word(&mut self) -> String {
        let text = self.0.trim_start();
        let (word, rest) = text.split_at(text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap());
        assert!(!word.is_empty(), "this test cannot read {text:.40}");
        self.0 = rest;
        word.to_owned()
    }

    fn union(&mut self) -> Declared {
        self.eat("|");
        let mut choices = vec![self.single()];
        while self.eat("|") {
            choices.push(self.single());
        }
        Declared::Union(choices)
    }

    fn single(&mut self) -> Declared {
        let declared = if self.eat("{") {
            let mut fields = Vec::new();
            while !self.eat("}") {
                let name = self.word();
                assert!(self.eat("?:") || self.eat(":"), "{name}");
                fields.push((name, self.union()));
                self.eat(";");
            }
            Declared::Object(fields)
        } else if self.eat("'") {
            let text = self.word();
            self.eat("'");
            Declared::Literal(text)
        } else if self.eat("Record<string, string>") {
            Declared::Map
        } else {
            Declared::Named(self.word())
        };
        if self.eat("[]") { Declared::List(declared.into()) } else { declared }
    }
}

struct TypeCheck {
    declarations: String,
    messages: HashMap<String, DescriptorProto>,
    enums: HashMap<String, Vec<String>>,
}

impl TypeCheck {
    fn new(source: &str) -> Self {
        let outside_blocks =
            source.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code));
        let declarations = outside_blocks.flat_map(str::lines).map(|line| line.split("//").next().unwrap());
        let (mut messages, mut enums) = (HashMap::new(), HashMap::new());
        for file in FileDescriptorSet::decode(broadside_proto::DESCRIPTORS).unwrap().file {
            for known in &file.enum_type {
                let values = known.value.iter().map(|value| value.name().to_owned());
                enums.insert(format!(".{}.{}", file.package(), known.name()), values.collect());
            }
            for message in &file.message_type {
                let name = format!(".{}.{}", file.package(), message.name());
                messages.extend(
                    message
                        .nested_type
                        .iter()
                        .map(|inner| (format!("{name}.{}", inner.name()), inner.clone())),
                );
                messages.insert(name, message.clone());
            }
        }
        Self { declarations: declarations.collect::<Vec<_>>().join("\n"), messages, enums }
    }

    /// The fields of events and replays that the descriptors do not bear out.
    fn faults(&self) -> Vec<String> {
        let of_root = |name: &str| {
            let type_name = Some(format!(".broadside.v1.{name}"));
            let field =
                FieldDescriptorProto { r#type: Some(Type::Message.into()), type_name, ..Default::default() };
            self.faults_in(&Declared::Named(name.into()), &field, false, name)
        };
        ["PlayerEvent", "Replay"].into_iter().flat_map(of_root).collect()
    }

    fn faults_in(
        &self,
        declared: &Declared,
        field: &FieldDescriptorProto,
        is_list: bool,
        path: &str,
    ) -> Vec<String> {
        let message = self.messages.get(field.type_name());
        let fits = match (declared, message) {
            (Declared::Union(choices), _) => {
                return choices
                    .iter()
                    .flat_map(|choice| self.faults_in(choice, field, is_list, path))
                    .collect();
            }
            (Declared::Named(name), _) if let Some(meant) = self.look_up(name) => {
                return self.faults_in(&meant, field, is_list, path);
            }
            (Declared::List(item), _) if is_list => return self.faults_in(item, field, false, path),
            (Declared::Map, Some(entry)) => entry.options.as_ref().is_some_and(|options| options.map_entry()),
            _ if is_list => false,
            (Declared::Object(fields), Some(message)) => {
                let of_field = |(name, declared): &(String, Declared)| {
                    let path = format!("{path}.{name}");
                    match message.field.iter().find(|field| field.json_name() == name) {
                        Some(field) => {
                            self.faults_in(declared, field, field.label() == Label::Repeated, &path)
                        }
                        None => vec![path],
                    }
                };
                return fields.iter().flat_map(of_field).collect();
            }
            (Declared::Literal(value), _) => {
                self.enums.get(field.type_name()).is_some_and(|known| known.contains(value))
            }
            (Declared::Named(name), None) => name == json_type(field.r#type()),
            _ => false,
        };
        if fits { Vec::new() } else { vec![path.to_owned()] }
    }

    fn look_up(&self, name: &str) -> Option<Declared> {
        let starts = [format!("export interface {name} "), format!("export type {name} =")];
        let (_, rest) = starts.iter().find_map(|start| self.declarations.split_once(start))?;
        Some(TypeParser(rest).union())
    }
}

fn json_type(scalar: Type) -> &'static str {
    match scalar {
        Type::Bool => "boolean",
        Type::Uint32 | Type::Int32 | Type::Float | Type::Double => "number",
        _ => "string",
    }
}

#[test]
fn the_pages_types_say_nothing_that_the_descriptors_do_not() {
    assert_eq!(TypeCheck::new(DECLARATIONS).faults(), [""; 0]);
}

#[test]
fn a_wrong_name_type_list_or_enum_value_is_found() {
    let planted = "
        export type Phase = 'PHASE_LOBBY' | 'PHASE_LUNCH';
        export interface Replay { rounds?: { round: number } }
        export interface PlayerEvent { table?: { phase: Phase; paused: number; colour?: string; round: number } }";
    assert_eq!(
        TypeCheck::new(planted).faults(),
        ["PlayerEvent.table.phase", "PlayerEvent.table.paused", "PlayerEvent.table.colour", "Replay.rounds"]
    );
}
