import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { library } from '../../scripts/tsup.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The outside packages in the bundle, by the folder that depends on them. */
const BUNDLED = {
  '.': ['commander', 'picocolors'],
  '../model': ['@exodus/bytes', 'fastest-levenshtein', 'papaparse'],
};

function licences() {
  return Object.entries(BUNDLED).flatMap(([folder, names]) =>
    names.map((name) => {
      const file = createRequire(here(`${folder}/package.json`))
        .resolve.paths(name)
        .flatMap((modules) => ['LICENSE', 'LICENSE.md'].map((base) => `${modules}/${name}/${base}`))
        .find(existsSync);
      return `${name}\n\n${readFileSync(file, 'utf8')}`;
    }),
  );
}

/** An `import` of `node:fs` also loads its promises and streams, which `require` leaves until used. */
const requireBuiltins = {
  name: 'require-builtins',
  setup(build) {
    build.onResolve({ filter: /^node:fs$/ }, ({ path }) => ({ path, namespace: 'builtin' }));
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

/**
 * Finding and compiling modules takes longer than a small fit, so the command is a few minified
 * files. It is built from the packages' sources, so the table reader and the charts load on demand.
 */
export function command(outDir) {
  return {
    ...library({ svm: here('src/svm.ts') }),
    ...{ outDir, platform: 'node', dts: false, minify: true },
    tsconfig: here('../../tsconfig.json'),
    noExternal: [/^@svm\//, ...Object.values(BUNDLED).flat()],
    esbuildPlugins: [requireBuiltins],
    removeNodeProtocol: false,
    // The CommonJS packages require Node's modules.
    banner: {
      js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);",
    },
    onSuccess: async () => writeFileSync(`${outDir}/LICENSES.txt`, licences().join('\n\n')),
  };
}

export default command('dist');
