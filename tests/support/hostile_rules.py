"""Rules that must be refused or stopped: by name, their steps, their other sections, and the code of the fault."""

# The two calls differ, since a value that is written twice is worked out once.
DOUBLING = "values:\n  v0(x as number): n + x\n" + "".join(
    f"  v{at + 1}(x as number): v{at}(x) - v{at}(x + 1)\n" for at in range(38)
)
BIG = "let big = 1..9999\n"
STATE = "state: {xs: list of number, debt: cost, pal: {type: player, per: player}}"


def chain(section, first, each, length):
    """Entries v0 to vN, in which `@` stands for the one before."""
    later = "".join(f"  v{at + 1}: {each.replace('@', f'v{at}')}\n" for at in range(length))
    return f"{section}:\n  v0: {first}\n{later}"


def nested(step, depth):
    return "".join(f"{' ' * at}{step}\n" for at in range(depth)) + " " * depth + "nothing"


def copies(count, rest=""):
    return f"components: {{charm: {{ring: {{copies: {count}, {rest}}}}}}}\n"


REFUSED = {
    "long sum": ("set n to " + "+".join("n" * 1000), "", "too-complex"),
    "many nots": ("if " + "not " * 3000 + "true then nothing", "", "too-complex"),
    "many elses": ("if n is 0 then nothing\n" + "else if n is 1 then nothing\n" * 150, "", "too-complex"),
    "nested loops": (nested("repeat 2 times", 21), "", "too-complex"),
    "long text": ("add 1 to n\n" * 2000, "", "too-complex"),
    "long number": ("set n to " + "9" * 5000, "", "too-complex"),
    "deep type": ("nothing", "state: {x: " + "list of " * 1000 + "number}", "too-complex"),
    "names checked again at each level": ("let x = " + "pal[" * 25 + "me" + "]" * 25, STATE, "too-many"),
    "components": ("nothing", copies(99_999_999), "too-many"),
    "slots": ("nothing", copies(500) + "state: {x: {type: number, per: [charm, charm]}}", "too-many"),
    "starts": ("nothing", copies(400) + "state: {x: {type: number, per: [charm, charm], start: n}}", "too-many"),
    "rows": (
        "nothing",
        copies(999) + "tables: {t: {by: [charm, charm], type: number, rows: {ring: {ring: 1}}}}",
        "too-many",
    ),
    "counted things": (
        "nothing",
        f"kinds: {{c: {{counted: true}}}}\ncomponents: {{c: {list(range(2500))}}}",
        "too-many",
    ),
}
STOPPED = {
    "endless loop": ("while true do nothing", "", "runaway"),
    "endless forced moves": ("while true do choose x from [1]", "", "runaway"),
    "endless talk": ('while true do say "again"', "", "runaway"),
    "endless recursion": ("go", "procedures: {go: go}", "runaway"),
    "recursion through decisions": ("go", "procedures: {go: 'choose x from [1], go, add 1 to n'}", "runaway"),
    "loops in loops": ("repeat 9999 times repeat 9999 times repeat 9999 times add 1 to n", "", "runaway"),
    "doubling calls": ("v40", chain("procedures", "add 1 to n", "'@, @'", 40), "runaway"),
    "doubling values": ("set n to v38(0)", DOUBLING, "runaway"),
    "long chain of calls": ("v2000", chain("procedures", "nothing", "'@, add 1 to n'", 2000), "too-complex"),
    "many long lists": (BIG + "set n to count((1..x) for x in big)", "", "runaway"),
    "long list filtered": (BIG + "while true do set n to count(big where it > n)", "", "runaway"),
    "long list summed": (BIG + "while true do set n to sum(big)", "", "runaway"),
    "long list subtracted": (BIG + "while true do set xs to big - reverse(big)", STATE, "runaway"),
    "long list counted": (BIG + "while true do if count(big, 0) > 0 then add 1 to n", "", "runaway"),
    "long lists compared": (BIG + "let other = 1..9999\nwhile [big] is [other] do add 1 to n", "", "runaway"),
    "long list sorted": (BIG + "while true do set xs to big sorted by it mod 7", STATE, "runaway"),
    "long list said": (BIG + 'while true do say "{big}"', "", "runaway"),
    "finite search": (
        "down(30)",
        "procedures: {down(k as number): 'if k > 0 then down(k - 1), down(k - 1)'}",
        "runaway",
    ),
    "endless look-ahead": ("try go", "actions: {go: 'choose x from 1..2, add x to n, go'}", "runaway"),
    "wide look-ahead": (
        "try (repeat n + 40 times (choose x from 1..2, add [x] to xs)), require n > 0",
        STATE,
        "runaway",
    ),
    "endless triggers in a head": (
        "try (while true do gain 1 apple), require my apples < 0",
        "rules: {r: after gain apple do nothing}",
        "runaway",
    ),
    "endless shuffling": ("move every charm to altar\nwhile true do shuffle altar", copies(2000), "runaway"),
    "endless rolling": ("while true do roll die from 1..6", "", "runaway"),
    "endless paying": ("while true do gain 2 apples, try pay any 2 of fruit", "", "runaway"),
    "many pieces moved": ("while true do move every charm to altar", copies(2000), "runaway"),
    "huge range": ("set n to count(1..1000000000)", "", "play-fault"),
    "huge choice": ("gain any 1000000000000 of fruit", "", "play-fault"),
    "doubling list": ("set xs to [1]\nrepeat 99 times add xs to xs", STATE, "play-fault"),
    "doubling nest": ("let a = [1]\n" + "let a = [a, a]\n" * 40 + "set n to count(distinct(a))", "", "play-fault"),
    "list of long lists": (BIG + "set n to count(flatten(big for x in big))", "", "play-fault"),
    "subsets": ("set n to count(subsets(1..9999, 9998))", "", "play-fault"),
    "squared number": ("set n to 2\nrepeat 99 times set n to n * n", "", "play-fault"),
    "doubled number": ("set n to 2\nrepeat 99 times add n to n", "", "play-fault"),
    "doubled stock": ("gain 1 apple\nrepeat 99 times gain my apples apples", "", "play-fault"),
    "creeping number": ("set n to 1000000000000000\nadd 1 to n", "", "play-fault"),
    "creeping stock": ("gain 1000000000000000 apples, gain 1 apple", "", "play-fault"),
    "creeping debt": ("lose 1000000000000000 points, lose 1 point", "", "play-fault"),
    "doubled cost": ("set debt to 1 apple\nrepeat 99 times add debt to debt", STATE, "play-fault"),
}
