"""Random functions that take and return records by value, and check what they are given."""

import random
from dataclasses import dataclass

from records import SEED, Record, c_helpers, header, literal, scalar_value, write_values, wrong_values


@dataclass
class Prototype:
    name: str
    result: Record
    arguments: list
    """Each a record, or a scalar's type and value."""
    fixed: int

    @property
    def types(self):
        return [str(each) if isinstance(each, Record) else each[0] for each in self.arguments]

    def head(self, name):
        parameters = [f"{kind} a{index}" for index, kind in enumerate(self.types[: self.fixed])]
        return f"{self.result} {name}({', '.join(parameters + ['...'] * (self.fixed < len(self.types)))})"

    def definitions(self):
        """`f` counts wrong arguments in `faults`. `drive_f` calls a function like it, and checks the result."""
        body, setup = "", ""
        for index, (kind, each) in enumerate(zip(self.types, self.arguments)):
            if index >= self.fixed:
                promoted = {"float": "double", "short": "int", "unsigned char": "int", "_Bool": "int"}.get(kind, kind)
                body += f"{kind} a{index} = __builtin_va_arg(list, {promoted});"
            if isinstance(each, Record):
                body += f"faults += check_{each.tag}(&a{index}) != 0;"
                setup += f"{kind} a{index}; fill_{each.tag}(&a{index});"
            else:
                body += f"faults += a{index} != {literal(*each)};"
                setup += f"{kind} a{index} = {literal(*each)};"
        if self.fixed < len(self.types):
            body = f"__builtin_va_list list; __builtin_va_start(list, a{self.fixed - 1}); {body}"
        names, tag = ", ".join(f"a{index}" for index in range(len(self.types))), self.result.tag
        return (
            f"{self.head(self.name)} {{ {body} {self.result} r; fill_{tag}(&r); return r; }}\n"
            f"int drive_{self.name}({self.head('(*f)')}) "
            f"{{ {setup} {self.result} r = f({names}); return check_{tag}(&r); }}\n"
        )

    def values(self, context):
        return [
            write_values(context[str(each)].new(), each) if isinstance(each, Record) else each[1]
            for each in self.arguments
        ]

    def wrong_in(self, result):
        return wrong_values(result, self.result)


def random_prototypes(count, records):
    rng, prototypes = random.Random(SEED), []
    scalars = ["long long", "long long", "double", "double", "float", "short", "unsigned char", "_Bool", "long double"]
    for index in range(count):
        kinds = [rng.choice(rng.choice([records, scalars])) for _ in range(rng.randint(1, rng.choice([4, 20])))]
        arguments = [each if isinstance(each, Record) else (each, scalar_value(rng, each)) for each in kinds]
        fixed = rng.randint(1, len(arguments)) if rng.random() < 0.25 else len(arguments)
        prototypes.append(Prototype(f"f{index}", rng.choice(records), arguments, fixed))
    return prototypes


def declarations(records, prototypes):
    return header(records) + "".join(f"{each.head(each.name)};\n" for each in prototypes)


def source(records, prototypes):
    functions = [*map(c_helpers, records), *(each.definitions() for each in prototypes)]
    return f"int faults;\n{header(records)}{''.join(functions)}"
