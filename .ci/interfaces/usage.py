"""Writes Rust that uses every public item in rustdoc's JSON, one use to a line.

It imports each path, calls each function and method with its own signature, reads each field and constant, matches
each variant, takes apart whatever is exhaustive, and demands each trait that a type has, auto traits included.
It implements no trait: a new required method is left to the released tests and examples, which do.
"""

# The JSON gives where an item is defined. Its public path is usually the first module and the name, but not here.
PUBLIC_PATHS = {"AtomicBool": "std::sync::atomic::AtomicBool", "DeserializeOwned": "serde::de::DeserializeOwned"}
UNSTABLE_TRAITS = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
NO_GENERICS = {"params": [], "where_predicates": []}


def variant_of(value):
    """The name and the contents of an enum's value, as serde writes it."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def bracketed(items):
    return f"<{', '.join(items)}>" if items else ""


class Private(Exception):
    """A type or a trait that users cannot name."""


class Syntax:
    """Turns one crate's JSON back into Rust."""

    def __init__(self, crate, public):
        self.crate, self.public, self.own_type = crate, public, "Self"

    def name(self, id):
        defined = self.crate["paths"][str(id)]["path"]
        crate, name = defined[0], defined[-1]
        if crate.startswith("gridsmith"):
            if tuple(defined) not in self.public:
                raise Private
            return self.public[tuple(defined)]
        home = f"std::{defined[1]}" if crate in ("std", "core", "alloc") else crate.replace("serde_core", "serde")
        return PUBLIC_PATHS.get(name, f"{home}::{name}")

    def path(self, path):
        return self.name(path["id"]) + self.arguments(path["args"])

    def arguments(self, arguments):
        if not arguments:
            return ""
        kind, it = variant_of(arguments)
        if kind == "parenthesized":
            return f"({', '.join(map(self.type, it['inputs']))}) -> {self.type(it['output'])}"
        render = {"lifetime": str, "type": self.type, "const": lambda constant: constant["expr"]}
        items = [render[kind](argument) for kind, argument in map(variant_of, it["args"])]
        for constraint in it["constraints"]:
            kind, binding = variant_of(constraint["binding"])
            rest = f" = {self.type(binding['type'])}" if kind == "equality" else f": {self.bounds(binding)}"
            items.append(constraint["name"] + rest)
        return bracketed(items)

    def bounds(self, bounds):
        def bound(kind, it):
            if kind == "trait_bound":
                return self.binder(it) + "?" * (it["modifier"] == "maybe") + self.path(it["trait"])
            return it if kind == "outlives" else f"use<{', '.join(variant_of(name)[1] for name in it)}>"

        return " + ".join(bound(*variant_of(it)) for it in bounds)

    def binder(self, it):
        return "".join(f"for<{parameter['name']}> " for parameter in it["generic_params"])

    def type(self, type):
        kind, it = variant_of(type or {"tuple": []})
        match kind:
            case "resolved_path":
                return self.path(it)
            case "generic" | "primitive":
                return self.own_type if it == "Self" else it
            case "tuple":
                return f"({''.join(self.type(item) + ',' for item in it)})"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "borrowed_ref":
                return f"&{it['lifetime'] or ''} {'mut ' * it['is_mutable']}({self.type(it['type'])})"
            case "impl_trait":
                return f"impl {self.bounds(it)}"
            case "dyn_trait":
                traits = [self.binder(one) + self.path(one["trait"]) for one in it["traits"]]
                return "dyn " + " + ".join(traits + [it["lifetime"]] * bool(it["lifetime"]))
            case "function_pointer":
                inputs = ", ".join(self.type(input) for _, input in it["sig"]["inputs"])
                return f"{self.binder(it)}fn({inputs}) -> {self.type(it['sig']['output'])}"
            case "qualified_path":
                owner = self.type(it["self_type"])
                # The trait has no path where the source leaves it out, as in `P::State`.
                return f"<{owner} as {self.path(it['trait'])}>::{it['name']}" if it["trait"]["path"] else f"{owner}::{it['name']}"
        raise NotImplementedError(kind)

    def generics(self, *scopes):
        """The parameters of nested scopes as they are declared, their names, and the `where` clause."""
        declared, clauses = [], []
        for parameter in (parameter for scope in scopes for parameter in scope["params"]):
            name, (kind, it) = parameter["name"], variant_of(parameter["kind"])
            if kind == "lifetime":
                declared.append((name, f"{name}: {' + '.join(it['outlives'])}"))
            elif kind == "const":
                declared.append((name, f"const {name}: {self.type(it['type'])}"))
            elif not it["is_synthetic"]:
                declared.append((name, f"{name}: {self.bounds(it['bounds'])}"))
        for scope in scopes:
            for it in (predicate["bound_predicate"] for predicate in scope["where_predicates"]):
                clauses.append(f"{self.binder(it)}{self.type(it['type'])}: {self.bounds(it['bounds'])}")
        declared.sort(key=lambda it: not it[0].startswith("'"))
        names, texts = zip(*declared) if declared else ((), ())
        return bracketed(texts), bracketed(names), "where " + ", ".join(clauses)


class Uses(Syntax):
    """The uses of one crate's items. Each goes in a module of its own, so names need not differ."""

    def item(self, id):
        return self.crate["index"][str(id)]

    def function(self, scopes, inputs, output, body):
        declared, _, clause = self.generics(*scopes)
        return f"fn f{declared}({inputs}) -> {output} {clause} {{ {body} }}"

    def call(self, path, function, *scopes):
        inputs = [self.type(input) for _, input in function["sig"]["inputs"]]
        names = [f"a{number}" for number in range(len(inputs))]
        typed, output = [f"{name}: {input}" for name, input in zip(names, inputs)], self.type(function["sig"]["output"])
        if function["sig"]["inputs"][:1] and function["sig"]["inputs"][0][0] == "self" and inputs[0].startswith("& "):
            # Lifetimes that a method leaves out are those of `self`, which a free function must spell.
            typed[0] = typed[0].replace("& ", "&'own ", 1)
            output = output.replace("& ", "&'own ").replace("'_", "'own")
            scopes = ({**NO_GENERICS, "params": [{"name": "'own", "kind": {"lifetime": {"outlives": []}}}]}, *scopes)
        own = [it["name"] for it in function["generics"]["params"] if not it["name"].startswith(("'", "impl "))]
        body = f"{path}{'::' * bool(own)}{bracketed(own)}({', '.join(names)})"
        text = self.function([*scopes, function["generics"]], ", ".join(typed), output, body)
        return "const " * function["header"]["is_const"] + text

    def member(self, path, item, *scopes):
        kind, it = variant_of(item["inner"])
        if kind == "function":
            yield self.call(path, it, *scopes)
        elif kind in ("constant", "assoc_const"):
            yield self.function(scopes, "", "()", f"let _: {self.type(it['type'])} = {path};")

    def pattern(self, path, item, shape):
        """A match arm for a struct or a variant, which checks the types of its fields."""
        kind, it = variant_of(shape)
        ids = it if kind == "tuple" else it["fields"] if it else []
        fields = [self.item(id) for id in ids if id is not None]
        is_open = "non_exhaustive" in item["attrs"] or None in ids or isinstance(it, dict) and it["has_stripped_fields"]
        bound = "".join(f"{field['name']}: f{number}, " for number, field in enumerate(fields))
        types = (self.type(field["inner"]["struct_field"]) for field in fields)
        checks = "".join(f"let _: &{type} = f{number}; " for number, type in enumerate(types))
        return f"{path} {{ {bound}{'..' * is_open} }} => {{ {checks}}}"

    def implementation(self, it, owner):
        if it["blanket_impl"] or it["is_negative"] or it["trait"] and it["trait"]["path"].split("::")[-1] in UNSTABLE_TRAITS:
            return
        self.own_type = self.type(it["for"])
        members = [self.item(id) for id in it["items"]]
        if not it["trait"]:
            for member in members:
                yield from self.member(f"<{self.own_type}>::{member['name']}", member, it["generics"])
            return
        scopes = [it["generics"]]
        if it["is_synthetic"]:
            # An auto trait's conditions leave out the type's own bounds, but for `?Sized`, which may stand only once.
            conditions = it["generics"]["where_predicates"]
            for condition in (one["bound_predicate"] for one in conditions):
                condition["bounds"] = [one for one in condition["bounds"] if one["trait_bound"]["modifier"] != "maybe"]
            scopes = [owner["generics"], {"params": [], "where_predicates": conditions}]
        declared, names, clause = self.generics(*scopes)
        trait = self.path(it["trait"])
        bound = "for<'any> " + trait.replace("& ", "&'any ")
        yield f"trait Has{declared}: Sized + {bound} {clause} {{}} impl{declared} Has{names} for {self.own_type} {clause} {{}}"
        for member in members:
            if associated := member["inner"].get("assoc_type"):
                given = f"it: &<{self.own_type} as {trait}>::{member['name']}"
                yield self.function(scopes, given, "()", f"let _: &({self.type(associated['type'])}) = it;")

    def of(self, path, item):
        yield f"use {path};"
        kind, it = variant_of(item["inner"])
        yield from self.member(path, item)
        if kind in ("struct", "enum", "type_alias"):
            self.own_type = path + self.generics(it["generics"])[1]
            if kind == "struct":
                arms = [self.pattern(path, item, it["kind"])]
            elif kind == "enum":
                variants = [self.item(id) for id in it["variants"]]
                arms = [self.pattern(f"{path}::{one['name']}", one, one["inner"]["variant"]["kind"]) for one in variants]
                arms += ["_ => {}"] * ("non_exhaustive" in item["attrs"])
            else:
                arms = [f"same => {{ let _: &{self.type(it['type'])} = same; }}"]
            yield self.function([it["generics"]], f"it: &{self.own_type}", "()", f"match it {{ {' '.join(arms)} }}")
        elif kind == "trait":
            trait, self.own_type = path + self.generics(it["generics"])[1], "Own"
            bound = {"trait": {"id": item["id"], "args": None}, "generic_params": [], "modifier": "none"}
            bound["trait"]["args"] = {"angle_bracketed": {"constraints": [], "args": [{"type": {"generic": one["name"]}} for one in it["generics"]["params"]]}}
            own = {"name": "Own", "kind": {"type": {"bounds": [{"trait_bound": bound}], "is_synthetic": False}}}
            for member in map(self.item, it["items"]):
                yield from self.member(f"<Own as {trait}>::{member['name']}", member, it["generics"], {**NO_GENERICS, "params": [own]})
            if it["is_dyn_compatible"] and not any("assoc_type" in self.item(id)["inner"] for id in it["items"]):
                yield self.function([it["generics"]], f"_: &dyn {trait}", "()", "")
        for id in it.get("impls", []) + it.get("implementations", []):
            try:
                yield from self.implementation(self.item(id)["inner"]["impl"], it)
            except Private:
                # Such as the trait that seals another.
                assert self.item(id)["inner"]["impl"]["trait"], f"a method of {path} has a private type"


def exports(crate, module, prefix):
    """Each public path under a module, with its item, or `None` for an item of another crate."""
    for item in (crate["index"][str(id)] for id in module["inner"]["module"]["items"]):
        name = item["name"]
        if use := item["inner"].get("use"):
            assert not use["is_glob"], "a glob needs its items listed"
            name, item = use["name"], crate["index"].get(str(use["id"]))
        yield f"{prefix}::{name}", item
        if item and "module" in item["inner"]:
            yield from exports(crate, item, f"{prefix}::{name}")


def program(crates):
    roots = [crate["index"][str(crate["root"])] for crate in crates]
    items = [(crate, *it) for crate, root in zip(crates, roots) for it in exports(crate, root, root["name"])]
    public = {tuple(crate["paths"][str(item["id"])]["path"]): path for crate, path, item in items if item}
    uses = (Uses(crate, public).of(path, item) if item else [f"use {path};"] for crate, path, item in items)
    distinct = dict.fromkeys(use for some in uses for use in some)
    return [f"mod m{number} {{ {use} }}" for number, use in enumerate(distinct)]
