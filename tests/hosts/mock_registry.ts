import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { project } from "../support/project.ts";

/** Serves one npm package on loopback while `use` runs. `use` gets the variables that point an installer at it. */
export async function withRegistry(manifest, source, use) {
  const folder = project({ "package/package.json": manifest, [`package/${manifest.main}`]: source }, { git: false });
  const packed = folder.shell("tar -czf package.tgz package");
  assert.equal(packed.status, 0, packed.stderr);
  const tarball = Deno.readFileSync(folder.at("package.tgz"));
  const integrity = `sha512-${createHash("sha512").update(tarball).digest("base64")}`;
  const { name, version } = manifest;

  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { origin, pathname } = new URL(request.url);
    if (pathname === "/package.tgz") return new Response(tarball);
    if (decodeURIComponent(pathname) !== `/${name}`) return Response.json({ error: "Not found" }, { status: 404 });
    const release = { ...manifest, dist: { tarball: `${origin}/package.tgz`, integrity } };
    return Response.json({ name, "dist-tags": { latest: version }, versions: { [version]: release } });
  });
  try {
    await use({ npm_config_registry: `http://127.0.0.1:${server.addr.port}`, npm_config_offline: "false" });
  } finally {
    await server.shutdown();
  }
}
