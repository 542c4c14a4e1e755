"""Shows strings, vecs, tensors, windows and unions as values. `ndc -g` puts this file into each program."""
import gdb


class Text:
    def __init__(self, value):
        self.value = value

    def display_hint(self):
        return "string"

    def to_string(self):
        length = int(self.value["length"])
        return self.value["data"].lazy_string(encoding="utf-8", length=length) if length else ""


class Elements:
    """Counts and strides of the axes. gdb stops asking at its own limit, so a huge or dropped value is no trouble."""

    def __init__(self, title, data, axes):
        self.title, self.data, self.axes = title, data, axes

    def display_hint(self):
        return "array"

    def to_string(self):
        return self.title if self.axes[0][0] > 0 else self.title + " = {}"

    def children(self):
        (count, stride), *inner = self.axes
        for at in range(count):
            start = self.data + at * stride
            yield str(at), rows(start, inner) if inner else start.dereference()


def rows(data, axes):
    """As an array of gdb's own, which it prints in braces. No more is read than it would show."""
    (count, stride), *inner = axes
    count = min(count, (gdb.parameter("print elements") or 200) + 1)
    parts = [rows(data + at * stride, inner) if inner else data[at * stride] for at in range(count)]
    if not parts:
        return gdb.Value(b"", data.type.target().array(-1))
    memory = b"".join(map(bytes_of, parts)) if not inner else b"".join(part.memory for part in parts)
    return Block(memory, parts[0].type.array(count - 1))


class Block(gdb.Value):
    def __init__(self, memory, kind):
        super().__init__(memory, kind)
        self.memory = memory


def bytes_of(element):
    return bytes(gdb.selected_inferior().read_memory(element.address, element.type.sizeof))


def tensor(name, data, extents, strides=None):
    if strides is None:
        strides = [1] * len(extents)
        for axis in reversed(range(len(extents) - 1)):
            strides[axis] = strides[axis + 1] * extents[axis + 1]
    return Elements(f"{name} of shape ({', '.join(map(str, extents))})", data, list(zip(extents, strides)))


def descriptor(value):
    """A window has the complement of its rank, and its strides after its extents."""
    name, is_window = value.type.name, int(value["rank"]) < 0
    rank = int(name.rstrip(">").split()[-1])
    words = [int(value["shape"][at]) for at in range(2 * rank if is_window else rank)]
    return tensor(name, value["data"], words[:rank], words[rank:] or None)


class Case:
    depth = 0

    def __init__(self, name, payload):
        self.name, self.payload = name, payload

    def to_string(self):
        if Case.depth == 20:
            return "..."
        Case.depth += 1
        try:
            parts = [str(self.payload[field]) for field in self.payload.type.fields()] if self.payload is not None else []
        finally:
            Case.depth -= 1
        return f"{self.name}({', '.join(parts)})" if parts else self.name


def case_of(value, number=None):
    cases = [field for field in value.type.fields() if field.name != "$case"]
    case = cases[int(value["$case"]) if number is None else number]
    return Case(case.name, value[case])


def boxed(value):
    """A case with no payload is its own number, in place of the pointer. A box has no tag if only one case needs a box."""
    kind = value["$box"].type.target().strip_typedefs()
    cases, address = [field for field in kind.fields() if field.name != "$case"], int(value["$box"])
    if address < len(cases):
        return Case(cases[address].name, None)
    box = value["$box"].dereference()
    if len(cases) < len(kind.fields()):
        return case_of(box)
    return case_of(box, next(at for at, case in enumerate(cases) if case.type.fields()))


def printer_for(value):
    if value.type.code == gdb.TYPE_CODE_PTR and value.type.target().code == gdb.TYPE_CODE_STRUCT:
        return printer_for(value.dereference()) if int(value) else None
    if value.type.code != gdb.TYPE_CODE_STRUCT:
        return None
    name, fields = value.type.name or "", [field.name for field in value.type.fields()]
    if name == "string":
        return Text(value)
    if name.startswith("vec<"):
        return Elements(f"{name} of length {int(value['length'])}", value["data"], [(int(value["length"]), 1)])
    if name.startswith("tensor<"):
        return descriptor(value)
    if fields[:1] == ["$whole"] and int(value["$whole"]):
        return descriptor(value["$whole"].dereference())
    if fields[:1] in (["$whole"], ["$rank"]):
        words = [int(value[field]) for field in fields[2:]]
        return tensor(name[name.index("tensor"):], value["data"], words[: len(words) // 2], words[len(words) // 2 :])
    if fields[:1] == ["$case"]:
        return case_of(value)
    return boxed(value) if fields == ["$box"] else None


def safely(value):
    """A variable that is not made yet, or is dropped, may point anywhere. gdb then shows its fields."""
    try:
        return printer_for(value)
    except (gdb.error, IndexError):
        return None


gdb.current_objfile().pretty_printers.append(safely)
