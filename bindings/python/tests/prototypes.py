"""Random functions that take and return numbers and records by value, and check what they are given."""

import random
from dataclasses import dataclass

from records import SEED, Record, c_helpers, header, literal, scalar_value, write_values, wrong_values

PROMOTED = {
    "float": "double",
    **dict.fromkeys(["short", "unsigned short", "signed char", "unsigned char", "_Bool"], "int"),
}
SCALARS = [*PROMOTED, "int", "unsigned", "long long", "unsigned long long", "double", "double", "long double", "void *"]


def type_of(value):
    return str(value) if isinstance(value, Record) else value[0]


def definition(value, name):
    """C that defines a variable with the value."""
    if isinstance(value, Record):
        return f"{value} {name}; fill_{value.tag}(&{name});"
    return f"{value[0]} {name} = {literal(*value)};"


def is_wrong(value, name):
    """C that tests a variable."""
    return f"(check_{value.tag}(&{name}) != 0)" if isinstance(value, Record) else f"({name} != {literal(*value)})"


def in_python(value, context):
    return write_values(context[str(value)].new(), value) if isinstance(value, Record) else value[1]


def is_right(given, value):
    return wrong_values(given, value) == [] if isinstance(value, Record) else given == value[1]


@dataclass
class Prototype:
    name: str
    result: object
    arguments: list
    """Like the result, each is a record, or a scalar's type and value."""
    fixed: int

    @property
    def types(self):
        return list(map(type_of, self.arguments))

    def head(self, name):
        parameters = [f"{kind} a{index}" for index, kind in enumerate(self.types[: self.fixed])]
        return f"{type_of(self.result)} {name}({', '.join(parameters + ['...'] * (self.fixed < len(self.types)))})"

    def definitions(self):
        """`f` counts wrong arguments in `faults`. `drive_f` calls a function like it, and checks the result."""
        body, setup = "", ""
        for index, (kind, each) in enumerate(zip(self.types, self.arguments)):
            if index >= self.fixed:
                body += f"{kind} a{index} = __builtin_va_arg(list, {PROMOTED.get(kind, kind)});"
            body += f"faults += {is_wrong(each, f'a{index}')};"
            setup += definition(each, f"a{index}")
        if self.fixed < len(self.types):
            body = f"__builtin_va_list list; __builtin_va_start(list, a{self.fixed - 1}); {body}"
        names = ", ".join(f"a{index}" for index in range(len(self.types)))
        return (
            f"{self.head(self.name)} {{ {body} {definition(self.result, 'r')} return r; }}\n"
            f"int drive_{self.name}({self.head('(*f)')}) "
            f"{{ {setup} {type_of(self.result)} r = f({names}); return {is_wrong(self.result, 'r')}; }}\n"
        )

    def values(self, context):
        return [in_python(each, context) for each in self.arguments]

    def wrong_in(self, result):
        return [] if is_right(result, self.result) else [(result, self.result)]


def random_prototypes(count, records):
    """Two in three return a record."""
    rng, prototypes = random.Random(SEED), []
    for index in range(count):
        kinds = [rng.choice(records if index % 3 else SCALARS)]
        kinds += [rng.choice(rng.choice([records, SCALARS])) for _ in range(rng.randint(1, rng.choice([4, 20])))]
        result, *arguments = [each if isinstance(each, Record) else (each, scalar_value(rng, each)) for each in kinds]
        fixed = rng.randint(1, len(arguments)) if rng.random() < 0.25 else len(arguments)
        prototypes.append(Prototype(f"f{index}", result, arguments, fixed))
    return prototypes


def declarations(records, prototypes):
    return header(records) + "".join(f"{each.head(each.name)};\n" for each in prototypes)


def source(records, prototypes):
    functions = [*map(c_helpers, records), *(each.definitions() for each in prototypes)]
    return f"int faults;\n{header(records)}{''.join(functions)}"
