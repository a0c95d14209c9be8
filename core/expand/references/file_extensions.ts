/** Words that as often end a decorator or a host's name, such as `mock`, `patch`, `test` and `com`, are left out. */
const COMMON_EXTENSIONS = new Set(
  `adoc astro bash bat bib c cc cfg cjs clj cmake conf cpp cs csproj css csv cts cxx dart diff doc docx ejs env erb erl
  ex exs fish fs gif go gql gradle graphql groovy gz h hbs hcl hpp hs htm html ico ini ipynb j2 java jinja jl jpeg jpg
  js json json5 jsonc jsonl jsx kt kts less lock log lua m markdown md mdc mdx mjs mk ml mmd mod mts nix pdf pem php pl
  plist png pptx prisma properties proto ps1 py pyi r rb rs rst sass scala scss sh sln sol sql svelte svg swift tar tex
  tf tfvars tmpl toml tpl ts tsv tsx txt vue webp xls xlsx xml yaml yml zig zip zsh`.split(/\s+/),
);
const EXTENSION = /[^/.]\.([a-z\d]{1,10})$/i;

/** Whether a path ends as the names of files commonly do, unlike `pytest.mark.asyncio` or `example.com`. */
export function hasCommonExtension(path: string): boolean {
  return COMMON_EXTENSIONS.has(EXTENSION.exec(path)?.[1]?.toLowerCase() ?? "");
}
