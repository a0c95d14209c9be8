// Reads the list of skills out of what a real agent sent the mock model.

const FIRST_TURN = {
  codex: ["exec", "hi"],
  opencode1: ["run", "hi"],
  opencode2: ["run", "--standalone", "hi"],
  kilo: ["run", "hi"],
  cline: ["--auto-approve", "false", "say hi"],
};

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

/** A description less the escapes and the white space in which agents differ. */
export const plain = (text) =>
  text?.replace(/&(amp|lt|gt|quot|apos);/g, (_, name) => ENTITIES[name]).replace(/\s+/g, " ").trim() || null;

const textsIn = (value) => typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(textsIn);
const bare = (names = "") => names.split(", ").filter(Boolean).map((name) => [name, null, `${name},`]);

function fromXml(text) {
  const element =
    / *<skill>\s*(?:<id>.*\s*)?<name>([^<]*)<\/name>\s*<description>([^]*?)<\/description>[^]*?<\/skill>/g;
  const described = Array.from(
    text.matchAll(element),
    ([whole, name, description]) => [name.trim(), description.replace(/ \((user|project)\)\n$/, ""), whole],
  );
  return [
    ...described,
    ...bare(/^Additional skills available \(invoke by name\): (.*?)(?:\.\.\. and \d+ more)?$/m.exec(text)?.[1]),
  ];
}

function fromLines(list, line) {
  return list.split(/\n(?=- )/).map((whole) => [...line.exec(whole).slice(1), whole]);
}

const READERS = {
  claude: (text) =>
    fromLines(/for use with the Skill tool:\n\n([^]*?)\n\n/.exec(text)[1], /^- (\S+?)(?: \(.*?\))?(?:: ([^]*))?$/),
  codex: (text) => fromLines(/### Available skills\n([^]*?)\n(?:<\/|#)/.exec(text)[1], /^- (.+?): (.*?) ?\(file: /),
  cline: (text) => bare(/Available skills: (.*?)\.?$/m.exec(text)[1]),
};

/** Each skill in the body of a request, as its name, its description or null, and its whole entry. */
export function skillsIn(body, id) {
  const entries = (READERS[id] ?? fromXml)(textsIn(JSON.parse(body)).join("\n"));
  return entries.map(([name, description, text]) => ({ name, description: plain(description), text }));
}

/** Starts the agent for one turn, and gives the body of its request. */
export async function firstRequest(here) {
  return (await here.sentBy(here.name, ...FIRST_TURN[here.id] ?? ["-p", "hi"])).body;
}
