//! Random C++ hierarchies, both as source text and as the builders describe them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use abilayout::{
    Align, BaseSpec, Builtin, ClassSpec, ClassTraits, Compiler, Context, FieldSpec, Protection, RecordKind,
    ReferenceKind, Signature, Special, Target, TypeId, VirtualFunction, Vtordisp,
};

/// The classes of one hierarchy. Each may derive from the earlier ones, and hold them.
pub const HIERARCHY: usize = 6;

const TRIVIAL_ABI: &str = "__attribute__((trivial_abi)) ";
const VIRTUALS: [&str; 4] = ["a()", "b()", "c(int)", "d()"];
const INTEGERS: [(Builtin, &str, u64); 4] = [
    (Builtin::UnsignedChar, "unsigned char", 8),
    (Builtin::Short, "short", 16),
    (Builtin::Int, "int", 32),
    (Builtin::LongLong, "long long", 64),
];

/// What the classes are for, which limits what they may have.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Anything.
    Layout,
    /// They are mostly small enough for registers.
    Calls,
    /// Each can be built, copied and converted to its bases, and has only numbers and other classes in it.
    Running,
}

#[derive(Clone)]
pub struct Member {
    /// An unnamed bit-field has none.
    pub name: Option<String>,
    /// The index of the class that it is, or is an array of.
    pub class: Option<usize>,
    pub count: Option<u64>,
    pub width: Option<u64>,
    pub is_reference: bool,
}

#[derive(Clone)]
pub struct Class {
    pub name: String,
    pub ty: TypeId,
    pub definition: String,
    /// The index of each direct base, and whether it is virtual.
    pub bases: Vec<(usize, bool)>,
    pub members: Vec<Member>,
    pub is_union: bool,
    pub may_be_abstract: bool,
    has_destructor: bool,
    /// Its virtual functions, each with whether any class overrides it.
    virtuals: BTreeMap<&'static str, bool>,
    /// Itself and its bases, leaving out the virtual ones.
    fixed_parts: Vec<usize>,
    virtual_bases: BTreeSet<usize>,
}

/// The chance of each feature in one hierarchy, in percent. Hierarchies differ, so that rare combinations come up.
#[derive(Default)]
struct Odds {
    virtual_base: u32,
    virtual_function: u32,
    empty: u32,
    special: u32,
    attribute: u32,
    float: u32,
    no_unique_address: u32,
}

pub struct Hierarchies {
    pub context: Context,
    pub classes: Vec<Class>,
    pub random: fastrand::Rng,
    purpose: Purpose,
    odds: Odds,
}

impl Hierarchies {
    pub fn generate(target: &Target, seed: u64, count: u64, purpose: Purpose) -> Self {
        let seed = target.triple().bytes().fold(seed, |seed, byte| seed.wrapping_mul(31) ^ u64::from(byte));
        let (context, random) = (Context::new(target.clone()), fastrand::Rng::with_seed(seed));
        let mut all = Self { context, classes: Vec::new(), random, purpose, odds: Odds::default() };
        for _ in 0..count {
            let is_dynamic = all.chance(if purpose == Purpose::Layout { 70 } else { 25 });
            let mut one_of = |odds: &[u32]| odds[all.random.usize(..odds.len())];
            all.odds = Odds {
                virtual_base: if is_dynamic { one_of(&[0, 30, 70]) } else { 0 },
                virtual_function: if is_dynamic { one_of(&[0, 15, 40]) } else { 0 },
                empty: one_of(&[10, 40, 75]),
                special: one_of(&[0, 4, 15]),
                attribute: one_of(&[0, 0, 15]),
                float: one_of(&[10, 50, 100]),
                no_unique_address: one_of(&[0, 30, 80]),
            };
            (0..HIERARCHY).for_each(|_| all.add_class());
        }
        all
    }

    pub fn source(&self) -> String {
        self.classes.iter().map(|class| &*class.definition).collect()
    }

    /// The definitions of a class and of all that it needs.
    pub fn excerpt(&self, index: usize) -> String {
        self.excerpt_of([index].into_iter())
    }

    pub fn excerpt_of(&self, indices: impl Iterator<Item = usize>) -> String {
        let mut needed = BTreeSet::from_iter(indices);
        let last = needed.last().copied().unwrap_or(0);
        for each in (last - last % HIERARCHY..=last).rev() {
            if needed.contains(&each) {
                needed.extend(self.classes[each].bases.iter().map(|base| base.0));
                needed.extend(self.classes[each].members.iter().filter_map(|member| member.class));
            }
        }
        needed.iter().map(|&each| &*self.classes[each].definition).collect()
    }

    /// Whether a class has just one subobject of the type `base`.
    pub fn is_unambiguous(&self, class: &Class, base: usize) -> bool {
        let shared = class.virtual_bases.iter().flat_map(|&each| &self.classes[each].fixed_parts);
        class.fixed_parts.iter().chain(shared).filter(|&&part| part == base).count() == 1
    }

    pub fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }

    fn earlier(&mut self, is_fit: impl Fn(&Class) -> bool) -> Option<usize> {
        let count = self.classes.len();
        self.random
            .choice((count - count % HIERARCHY..count).filter(|&it| is_fit(&self.classes[it])).collect::<Vec<_>>())
    }

    fn add_class(&mut self) {
        let (index, is_union) = (self.classes.len(), self.chance(5));
        let (name, kind) = (format!("C{index}"), if is_union { RecordKind::Union } else { RecordKind::Struct });
        let mut class = Class {
            ty: self.context.declare_record(kind, Some(&name)).unwrap(),
            name,
            definition: String::new(),
            bases: Vec::new(),
            members: Vec::new(),
            is_union,
            may_be_abstract: false,
            has_destructor: false,
            virtuals: BTreeMap::new(),
            fixed_parts: vec![index],
            virtual_bases: BTreeSet::new(),
        };
        let blank = Class { definition: format!("{} {} {{ }};\n", kind.keyword(), class.name), ..class.clone() };
        for _ in 0..if is_union { 0 } else { self.random.usize(..4) } {
            self.add_base(&mut class);
        }
        let most = if self.purpose == Purpose::Layout { 4 } else { 2 };
        let count = if self.chance(self.odds.empty) { 0 } else { self.random.usize(1..=most) };
        let (mut body, mut fields) = (String::new(), Vec::new());
        fields.extend((0..count).map(|_| self.add_member(&mut class, &mut body)));
        let mut functions = self.add_virtual_functions(&mut class, &mut body);
        let traits = self.add_special_members(&mut class, &mut functions, &mut body);
        let base_spec = |&(base, is_virtual): &(usize, bool)| match is_virtual {
            true => BaseSpec::new_virtual(self.classes[base].ty),
            false => BaseSpec::new(self.classes[base].ty),
        };
        let bases: Vec<_> = class.bases.iter().map(base_spec).collect();
        let mut spec = ClassSpec::deriving(&bases).with_virtual_functions(&functions);
        spec.traits = traits;
        class.definition = self.add_attributes(&class, &mut spec, &body);
        fields.iter_mut().zip(&class.members).for_each(|(field, member)| field.name = member.name.as_deref());
        let mut defined = self.context.define_class(class.ty, &spec, &fields);
        if defined.as_ref().is_err_and(|error| error.message().contains("`trivial_abi` needs")) {
            (spec.traits.trivial_abi, class.definition) = (false, class.definition.replace(TRIVIAL_ABI, ""));
            defined = self.context.define_class(class.ty, &spec, &fields);
        }
        // The two faults of GCC that docs/classes.md describes.
        let faults = ["overwrite its last bit-field", "depends on the other classes"];
        if defined.as_ref().is_err_and(|error| faults.iter().any(|fault| error.message().contains(fault))) {
            defined = self.context.define_class(class.ty, &ClassSpec::default(), &[]);
            class = blank;
        }
        if let Err(error) = defined {
            panic!("{}: {error}\n{}", self.context.target().triple(), class.definition);
        }
        self.classes.push(class);
    }

    fn add_base(&mut self, class: &mut Class) {
        let is_virtual = self.chance(self.odds.virtual_base);
        let Some(index) = self.earlier(|base| !base.is_union) else { return };
        let (base, mut derived) = (&self.classes[index], class.clone());
        derived.bases.push((index, is_virtual));
        derived.virtual_bases.extend(base.virtual_bases.iter().copied().chain(is_virtual.then_some(index)));
        derived.fixed_parts.extend(base.fixed_parts.iter().filter(|_| !is_virtual));
        derived.may_be_abstract |= base.may_be_abstract;
        derived.has_destructor |= base.has_destructor;
        let reaches_all = derived.bases.iter().all(|base| self.is_unambiguous(&derived, base.0));
        if class.bases.iter().all(|base| base.0 != index) && (reaches_all || self.purpose != Purpose::Running) {
            *class = derived;
        }
    }

    fn add_member(&mut self, class: &mut Class, body: &mut String) -> FieldSpec<'static> {
        let (name, is_running) = (format!("m{}", class.members.len()), self.purpose == Purpose::Running);
        let mut member = Member { name: None, class: None, count: None, width: None, is_reference: false };
        let (builtin, integer, bits) = INTEGERS[self.random.usize(..INTEGERS.len())];
        let held =
            self.earlier(|held| !held.may_be_abstract && !(class.is_union && (held.has_destructor || is_running)));
        let (mut ty, spelling) = match (self.random.u32(..100), held) {
            (..35, Some(held)) => {
                member.class = Some(held);
                class.has_destructor |= self.classes[held].has_destructor;
                (self.classes[held].ty, self.classes[held].name.clone())
            }
            (35..42, _) if !is_running && !class.is_union => self.indirection(&mut member),
            (42..60, _) if self.odds.float < 100 => {
                member.width = Some(self.random.u64(..=bits));
                (self.context.builtin(builtin).unwrap(), integer.to_owned())
            }
            _ if self.chance(self.odds.float) => {
                let float = if self.chance(70) { Builtin::Float } else { Builtin::Double };
                (self.context.builtin(float).unwrap(), float.name().to_owned())
            }
            _ => (self.context.builtin(builtin).unwrap(), integer.to_owned()),
        };
        member.name = Some(name).filter(|_| member.width.is_none_or(|width| width > 0 && self.chance(90)));
        let (mut declarator, layout) = (member.name.clone().unwrap_or_default(), self.context.layout(ty).unwrap());
        if let Some(width) = member.width {
            write!(declarator, " : {width}").unwrap();
        } else if !member.is_reference && layout.size.0.is_multiple_of(layout.align.bytes().0) && self.chance(15) {
            member.count = Some(self.random.u64(1..4));
            ty = self.context.array(ty, member.count).unwrap();
            write!(declarator, "[{}]", member.count.unwrap()).unwrap();
        }
        let (mut field, mut attributes) = (FieldSpec::unnamed(ty), String::new());
        field.bit_width = member.width.map(abilayout::Bits);
        if member.class.is_some() && self.chance(self.odds.no_unique_address) {
            field.no_unique_address = true;
            attributes += "[[no_unique_address]] ";
        }
        if member.width.is_none() && self.chance(self.odds.attribute / 2) {
            field.align = Some(self.context.layout(ty).unwrap().align.max(self.alignment()));
            write!(attributes, "alignas({}) ", field.align.unwrap()).unwrap();
        }
        if self.chance(self.odds.special) {
            field.protection = if self.chance(50) { Protection::Private } else { Protection::Protected };
            write!(
                body,
                "{}: {attributes}{spelling} {declarator}; public: ",
                format!("{:?}", field.protection).to_lowercase()
            )
        } else {
            write!(body, "{attributes}{spelling} {declarator}; ")
        }
        .unwrap();
        class.members.push(member);
        field
    }

    /// A reference, or a pointer to a member.
    fn indirection(&mut self, member: &mut Member) -> (TypeId, String) {
        let int = self.context.builtin(Builtin::Int).unwrap();
        let Some(index) = self.earlier(|_| true).filter(|_| self.chance(70)) else {
            member.is_reference = true;
            let (kind, symbol) =
                if self.chance(70) { (ReferenceKind::Lvalue, "&") } else { (ReferenceKind::Rvalue, "&&") };
            return (self.context.reference(int, kind).unwrap(), format!("int {symbol}"));
        };
        self.member_pointer(index)
    }

    pub fn member_pointer(&mut self, index: usize) -> (TypeId, String) {
        let (int, is_function) = (self.context.builtin(Builtin::Int).unwrap(), self.chance(50));
        let Class { ty, name, .. } = &self.classes[index];
        let (pointee, spelling) = match is_function {
            true => (self.context.function_type(Signature::new(int, &[])).unwrap(), format!("int ({name}::*)()")),
            false => (int, format!("int {name}::*")),
        };
        (self.context.member_pointer(*ty, pointee, None).unwrap(), format!("__typeof__({spelling})"))
    }

    fn add_virtual_functions(&mut self, class: &mut Class, body: &mut String) -> Vec<VirtualFunction<'static>> {
        let mut functions = Vec::new();
        for signature in VIRTUALS.into_iter().filter(|_| !class.is_union) {
            let inherited = class.bases.iter().filter_map(|base| self.classes[base.0].virtuals.get(signature).copied());
            let inherited: Vec<_> = inherited.collect();
            let needs_final_overrider = inherited.len() > 1 && inherited.contains(&true);
            if needs_final_overrider || self.chance(self.odds.virtual_function) {
                let is_pure = self.purpose == Purpose::Layout && self.chance(8);
                write!(body, "virtual void {signature} {} ", if is_pure { "= 0;" } else { "{}" }).unwrap();
                functions.push(if is_pure {
                    VirtualFunction::new_pure(signature)
                } else {
                    VirtualFunction::new(signature)
                });
                class.may_be_abstract |= is_pure;
                class.virtuals.insert(signature, !inherited.is_empty());
            } else if !inherited.is_empty() {
                class.virtuals.insert(signature, inherited.contains(&true));
            }
        }
        functions
    }

    fn special(&mut self, may_be_deleted: bool) -> Special {
        let count = if may_be_deleted && self.purpose != Purpose::Running { 3 } else { 2 };
        let declared = [Special::Provided, Special::Defaulted, Special::Deleted][self.random.usize(..count)];
        if self.chance(self.odds.special) { declared } else { Special::Implicit }
    }

    fn add_special_members(
        &mut self,
        class: &mut Class,
        functions: &mut Vec<VirtualFunction<'static>>,
        body: &mut String,
    ) -> ClassTraits {
        let mut traits = ClassTraits::default();
        [traits.default_constructor, traits.copy_constructor, traits.move_constructor] =
            [(); 3].map(|()| self.special(true));
        // Only a special member can be defaulted.
        traits.other_constructors = self.special(true);
        if traits.other_constructors == Special::Defaulted {
            traits.other_constructors = Special::Provided;
        }
        [traits.copy_assignment, traits.move_assignment] = [(); 2].map(|()| self.special(true));
        traits.destructor = self.special(false);
        if self.purpose == Purpose::Running && traits != ClassTraits::default() {
            traits.default_constructor = traits.default_constructor.max(Special::Defaulted);
            traits.copy_constructor = traits.copy_constructor.max(Special::Defaulted);
        }
        let is_virtual = !class.is_union && self.chance(self.odds.virtual_function / 2);
        if is_virtual {
            traits.destructor = traits.destructor.max(Special::Defaulted);
            functions.push(VirtualFunction::new("~"));
        }
        class.has_destructor |= is_virtual || traits.destructor == Special::Provided;
        let name = &class.name;
        for (special, head, result) in [
            (traits.default_constructor, format!("{name}()"), ""),
            (traits.other_constructors, format!("{name}(int, int)"), ""),
            (traits.copy_constructor, format!("{name}(const {name} &)"), ""),
            (traits.move_constructor, format!("{name}({name} &&)"), ""),
            (traits.copy_assignment, format!("{name} &operator=(const {name} &)"), "return *this;"),
            (traits.move_assignment, format!("{name} &operator=({name} &&)"), "return *this;"),
            (traits.destructor, format!("{}~{name}()", if is_virtual { "virtual " } else { "" }), ""),
        ] {
            *body += &match special {
                Special::Implicit => continue,
                Special::Deleted => format!("{head} = delete; "),
                Special::Defaulted => format!("{head} = default; "),
                Special::Provided if self.purpose == Purpose::Running => format!("{head} {{ {result} }} "),
                Special::Provided => format!("{head}; "),
            };
        }
        traits
    }

    fn alignment(&mut self) -> Align {
        Align::new(2 << self.random.u32(..4)).unwrap()
    }

    /// Returns the whole definition.
    fn add_attributes(&mut self, class: &Class, spec: &mut ClassSpec<'_>, body: &str) -> String {
        let is_microsoft = self.context.target().triple().ends_with("msvc");
        let is_msvc = self.context.target().compiler() == Compiler::Msvc;
        let (mut attributes, mut pragmas) = (String::new(), Vec::new());
        if self.chance(self.odds.attribute) {
            spec.record.align = Some(self.alignment());
            write!(attributes, "__attribute__((aligned({}))) ", spec.record.align.unwrap()).unwrap();
        }
        if self.purpose != Purpose::Running && !is_msvc && self.chance(self.odds.attribute / 2) {
            spec.record.packed = true;
            attributes += "__attribute__((packed)) ";
        }
        if self.purpose != Purpose::Running && self.chance(self.odds.attribute) {
            spec.record.pack = Some(Align::new(1 << self.random.u32(..4)).unwrap());
            pragmas.push(("pack", spec.record.pack.unwrap().bytes().0));
        }
        if self.purpose == Purpose::Calls && self.chance(2 * self.odds.special) {
            spec.traits.trivial_abi = true;
            attributes += TRIVIAL_ABI;
        }
        if is_microsoft && self.chance(2 * self.odds.attribute) {
            spec.traits.empty_bases = true;
            attributes += "__declspec(empty_bases) ";
        }
        if is_microsoft && self.chance(self.odds.attribute) {
            let (mode, number) = if self.chance(50) { (Vtordisp::Never, 0) } else { (Vtordisp::Always, 2) };
            spec.traits.vtordisp = mode;
            pragmas.push(("vtordisp", number));
        }
        let base = |&(base, is_virtual): &(usize, bool)| {
            format!("{}{}", if is_virtual { "virtual " } else { "" }, self.classes[base].name)
        };
        let bases = class.bases.iter().map(base).collect::<Vec<_>>().join(", ");
        let (keyword, colon) =
            (if class.is_union { "union" } else { "struct" }, if bases.is_empty() { "" } else { ": " });
        let definition = format!("{keyword} {attributes}{} {colon}{bases} {{ {body}}};\n", class.name);
        pragmas.iter().fold(definition, |inner, (name, number)| {
            format!("#pragma {name}(push, {number})\n{inner}#pragma {name}(pop)\n")
        })
    }
}
