"""Reads machine IR as llc prints it after instruction selection: each register is set once."""

import collections
import re

Instruction = collections.namedtuple("Instruction", "results opcode operands")
LINE = re.compile(r"^ +(?:(%\d+.*?) = )?(?:[a-z-]+ )*([A-Z]\w+) ?(.*?)(?: :: .*)?$", re.M)
FLOAT_OPCODE = re.compile(r"[VS]_(?!CMP|CNDMASK|PACK|MOV)(?:PK_)?(\w+?)_(F16|F32|F64)")
SIGN_BIT = {"-2147483648", "2147483648", "32768", "-32768"}


def functions_of(mir):
    """Each function's instructions, by name."""
    return {
        name: [
            Instruction(re.findall(r"%\d+", results), opcode, operands.split(", "))
            for results, opcode, operands in LINE.findall(body)
        ]
        for name, body in re.findall(r"^name: +(\S+).*?^body:(.*?)^\.\.\.", mir, re.M | re.S)
    }


def registers(instruction):
    return re.findall(r"%\d+(?:\.sub\d\b)?", " ".join(instruction.operands))


def definitions(code):
    return {result: instruction for instruction in code for result in instruction.results}


def immediates(instruction, defined):
    """An instruction's literal operands, with those that come in a register."""
    found = {operand for operand in instruction.operands if re.fullmatch(r"-?\d+", operand)}
    for register in registers(instruction):
        source = defined.get(register)
        if source and re.match("COPY|[VS]_MOV", source.opcode):
            found |= immediates(source, defined)
    return found


def tests_class(register, defined):
    """The expansion of sqrt passes zero and infinity through."""
    source = defined.get(register)
    if source and source.opcode == "COPY" and registers(source):
        return tests_class(registers(source)[0], defined)
    return bool(source) and "CMP_CLASS" in source.opcode


def is_raw_float(bits, flushes):
    magnitude = bits & 0x7FFFFFFF
    return 0x7F800000 < magnitude < 0x7FC00000 or (flushes and 0 < magnitude < 0x00800000)


def stores_raw_value(code, flushes):
    """Whether an argument, a load or a bad constant reaches the last store through moves alone."""
    defined = definitions(code)
    stores = [each for each in code if "STORE" in each.opcode]
    if not stores:
        return False
    holds_float = re.search("DWORD(_SADDR)?$", stores[-1].opcode)
    work = [(registers(stores[-1])[1], holds_float)]
    for name, is_float in work:
        register, _, part = name.partition(".")
        source = defined[register]
        inputs = registers(source)
        if FLOAT_OPCODE.match(source.opcode):
            continue
        if "LOAD" in source.opcode or "$vgpr" in source.operands[0]:
            return True
        if "MOV_B32" in source.opcode and is_float and not inputs:
            if is_raw_float(int(source.operands[0]), flushes):
                return True
        elif "CNDMASK" in source.opcode:
            if not tests_class(inputs[-1], defined):
                work += [(each, is_float) for each in inputs[:-1]]
        elif source.opcode in ("COPY", "PHI"):
            work += [(f"{each}.{part}" if part else each, is_float) for each in inputs]
        elif source.opcode == "REG_SEQUENCE" and f"%subreg.{part}" in source.operands:
            work.append((inputs[source.operands.index(f"%subreg.{part}") // 2], False))
        elif "BFI" in source.opcode:
            work.append((inputs[-2], False))  # the last operand gives the sign
        elif "CMP" not in source.opcode and not (
            "AND_B" in source.opcode and SIGN_BIT & immediates(source, defined)
        ):
            work += [(each, False) for each in inputs]
    return False


def fuses_more(before, after):
    """Whether an instruction has come in that does the work of two with one rounding."""

    def count(pattern, code):
        return sum(bool(re.search(pattern, each.opcode)) for each in code)

    def growth(pattern):
        return count(pattern, after) - count(pattern, before)

    mixes_half_product = growth("MIX") > 0 and growth("(MUL|MAD|MAC|FMA).*_F16") < 0
    absorbs_root = growth("RCP") < 0 <= growth("RSQ") and count("RSQ", after) > 0
    # Of the two expansions of sqrt, which round alike, the one with RSQ has more FMA.
    fuses = growth("FMA") > 0 >= growth("RSQ")
    return fuses or growth("MIXLO") > 0 or mixes_half_product or absorbs_root
