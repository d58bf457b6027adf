// ESLint rules on who imports whom. They judge the path that an import leads to, however it is spelt.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const DOMAIN = 'src/domain';

const targetOf = (file, source) =>
  source.startsWith('.') ? path.posix.join(path.posix.dirname(file), source) : source;

/** Calls `judge` for each import and re-export, with paths from the project's root, and reports what it returns. */
function onImports(context, judge) {
  const file = path.relative(context.cwd, context.filename).replaceAll(path.sep, '/');
  const visit = (node) => {
    if (typeof node.source?.value !== 'string') return;
    const isTypeOnly = (node.importKind ?? node.exportKind) === 'type';
    const message = judge(file, targetOf(file, node.source.value), isTypeOnly);
    if (message) context.report({ node, message });
  };
  return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration': visit };
}

const isUnder = (target, prefix) => target === prefix || target.startsWith(`${prefix}/`);

const layers = {
  meta: { schema: false },
  create(context) {
    const [{ may, typesFrom = [], never = [] }] = context.options;
    return onImports(context, (_, target, isTypeOnly) => {
      const isOurs = /^(entities|schema|resolvers|rest-facade|src|tests)\//.test(target);
      const allowed = [...may, ...(isTypeOnly ? typesFrom : [])];
      const isForbidden =
        never.some((rule) => (typeof rule === 'string' ? isUnder(target, rule) : rule.test(target))) ||
        (isOurs && !allowed.some((prefix) => isUnder(target, prefix)));
      return isForbidden && `This layer may not import ${target}. See docs/architecture.md.`;
    });
  },
};

/** An area is a folder of the domain that holds files. The kernel, with its subfolders, is one. */
function areaOf(file) {
  if (!isUnder(file, DOMAIN)) return undefined;
  return isUnder(file, `${DOMAIN}/kernel`) ? `${DOMAIN}/kernel` : path.posix.dirname(file);
}

function readAreaGraph(root) {
  const graph = new Map();
  for (const name of readdirSync(path.join(root, DOMAIN), { recursive: true })) {
    const file = path.posix.join(DOMAIN, name.replaceAll(path.sep, '/'));
    if (!file.endsWith('.ts')) continue;
    const imports = [...readFileSync(path.join(root, file), 'utf8').matchAll(/from '([^']+)'/g)];
    const areas = imports.flatMap(([, source]) => areaOf(targetOf(file, source)) ?? []);
    graph.set(areaOf(file), new Set([...(graph.get(areaOf(file)) ?? []), ...areas]));
  }
  return graph;
}

/** The shortest chain of areas by which one imports another. */
function chainBetween(graph, from, to) {
  const chains = new Map([[from, [from]]]);
  for (const [area, chain] of chains)
    for (const next of graph.get(area) ?? []) if (!chains.has(next)) chains.set(next, [...chain, next]);
  return chains.get(to);
}

let graph;

const noAreaCycles = {
  create: (context) =>
    onImports(context, (file, target) => {
      const [from, to] = [areaOf(file), areaOf(target)];
      const back =
        from && to && from !== to && chainBetween((graph ??= readAreaGraph(context.cwd)), to, from);
      return (
        back && `This closes a cycle: ${[from, ...back].map((area) => path.basename(area)).join(' → ')}.`
      );
    }),
};

export default { rules: { layers, 'no-area-cycles': noAreaCycles } };
