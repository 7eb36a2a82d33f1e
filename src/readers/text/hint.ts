import type { FieldPath } from '../../model/json';
import { fileName } from '../../model/path';
import type { Kind } from '../../model/ref';
import { kindNamed } from '../kind-names';
import type { Speaker } from '../types';

/** What a command, or failing that a file's name, tells of the text under it. */
export interface Hint {
  /** 'get', 'describe', 'logs', or for other programs 'helm history', 'openssl' and so on. */
  verb?: string;
  kinds: Kind[];
  /** Set when exactly one object was asked for. */
  name?: string;
  namespace?: string;
  isAllNamespaces?: boolean;
  /** It asked for every object of its kinds, and nothing filtered the answer. */
  isComplete?: boolean;
  output?: string;
  /** The part of the object that jsonpath, jq or yq picked. */
  subPath?: FieldPath;
  /** The file that the command read. */
  file?: string;
  /** It comes from a name that somebody chose, so content overrules it. */
  isGuess?: boolean;
  speaker: Speaker;
}

const TAKES_VALUE =
  /^(?:-[nolcLfu]|--(?:namespace|output|selector|container|context|kubeconfig|kube-context|field-selector|sort-by|tail|since|since-time|for|as|server|token|template|request-timeout|unit|max|role|path|cluster|user))$/;
const SHORT: Partial<Record<string, string>> = {
  '-n': '--namespace',
  '-o': '--output',
  '-l': '--selector',
  '-c': '--container',
  '-u': '--unit',
};
const NAME = /^[a-z0-9][a-z0-9.:-]*$/;

const nameIn = (word: string | undefined): string | undefined => (word && NAME.test(word) ? word : undefined);

const PROGRAM = /^(?:kubectl|oc|kc?|helm|clusterctl|journalctl|systemctl|crictl|cat|openssl)$/;
const programIn = (word: string): string => word.replace(/^.*[/\\]|\.exe$/g, '');

/** For each pipeline on a command line, the words of each stage. Comments and redirections are dropped. */
function pipelinesOf(command: string): string[][][] {
  const pipelines: string[][][] = [[[]]];
  for (const [word] of command.slice(0, 2000).matchAll(/(?:'[^']*'|"[^"]*"|\$\([^)]*\)|[^\s|;])+|[|;]/g)) {
    if (/^(?:#|>|<-)/.test(word)) break;
    if (word === ';' || word === '&&') pipelines.push([[]]);
    else if (word === '|') pipelines.at(-1)?.push([]);
    else if (!word.startsWith('2>')) pipelines.at(-1)?.at(-1)?.push(word.replace(/['"]/g, ''));
  }
  return pipelines;
}

interface Arguments {
  words: string[];
  flags: Map<string, string>;
}

function argumentsOf(all: string[]): Arguments {
  const { words, flags }: Arguments = { words: [], flags: new Map() };
  const isLogs = all.includes('logs');
  for (let index = 0; index < all.length; index++) {
    const word = all[index] ?? '';
    const [, flag, attached] = /^(--[\w-]+|-[a-zA-Z])=?(.*)$/.exec(word) ?? [];
    if (!flag) words.push(word);
    else {
      const takesNext = !attached && TAKES_VALUE.test(flag) && !(isLogs && flag === '-f');
      flags.set(SHORT[flag] ?? flag, (takesNext ? all[++index] : attached) ?? '');
    }
  }
  return { words, flags };
}

/** A kind that only the command names: 'widgets.example.com' gives Widget. */
function kindCalled(word: string, namespace: string | undefined): Kind[] {
  const known = kindNamed(word, namespace);
  if (known) return [known];
  const [, plural, group = ''] = /^([a-z][a-z0-9]{2,})(?:\.([a-z0-9.-]+))?$/i.exec(word) ?? [];
  if (!plural || word === 'all') return [];
  const singular = plural.replace(/ies$/, 'y').replace(/(ss)es$|(?<!s)s$/, '$1');
  return [{ group, kind: singular.charAt(0).toUpperCase() + singular.slice(1) }];
}

function subPathOf(expression: string | undefined): FieldPath | undefined {
  const dotted = /^\{?((?:\.[\w-]+(?:\[\d?\*?\])?)+)\}?(?:\{\\n\})?$/.exec(expression ?? '')?.[1];
  const steps = dotted?.replace(/^\.items\[[^\]]*\]/, '').match(/[\w-]+|\[[^\]]*\]/g);
  return steps?.map((step) => (step.startsWith('[') ? 0 : step));
}

function requestHint(
  { words, flags }: Arguments,
  filters: string[][],
  namespace: string | undefined,
): Partial<Hint> {
  const [, first = '', ...rest] = words;
  const targets = first.includes('/') ? [first, ...rest].map((target) => target.split('/')) : [];
  const types = targets.length > 0 ? targets.map(([type = '']) => type) : first.split(',');
  const names = targets.length > 0 ? targets.map(([, name = '']) => name) : rest;
  const [output, template] = (flags.get('--output') ?? '').split(/=(.*)/);
  const query = filters.find(([program]) => program === 'jq' || program === 'yq');
  const isSelected = ['--selector', '--field-selector', '-f', '-w', '--watch'].some((flag) =>
    flags.has(flag),
  );
  return {
    kinds: [...new Set(types)].flatMap((type) => kindCalled(type, namespace)),
    name: names.length === 1 ? nameIn(names[0]) : undefined,
    isComplete:
      names.length === 0 &&
      !isSelected &&
      filters.every(([program]) => /^(?:sort|less|more|tee|cat|column)$/.test(program ?? '')),
    output,
    subPath: subPathOf(
      output?.startsWith('jsonpath') ? template : query?.find((word) => word.startsWith('.')),
    ),
  };
}

function logSpeaker({ words, flags }: Arguments, namespace: string | undefined): Speaker {
  return {
    namespace,
    pod: nameIn(words[1]?.replace(/^(?:pods?|po)\//, '')),
    container: nameIn(flags.get('--container') ?? words[2]),
    isPrevious: flags.has('-p') || flags.has('--previous') || undefined,
  };
}

function kubectlHint(given: Arguments, filters: string[][], current: string | undefined): Partial<Hint> {
  const { words, flags } = given;
  const namespace = flags.has('--namespace') ? nameIn(flags.get('--namespace')) : current;
  const scope = { namespace, isAllNamespaces: flags.has('-A') || flags.has('--all-namespaces') };
  const [verb, second, third] = words;
  if (verb === 'get' || verb === 'describe')
    return { verb, ...scope, ...requestHint(given, filters, namespace) };
  if (verb === 'events') return { verb: 'get', ...scope, kinds: kindCalled('events', namespace) };
  if (verb === 'logs' || verb === 'log') return { verb: 'logs', speaker: logSpeaker(given, namespace) };
  if (second === 'node-logs')
    return { verb: 'logs', speaker: { node: nameIn(third), unit: unitIn(flags.get('--unit')) } };
  return { verb: verb === 'adm' ? `adm ${second}` : verb, ...scope };
}

const unitIn = (word: string | undefined): string | undefined => word?.replace(/\.service$/, '') || undefined;

function programHint([first = [], ...filters]: string[][], current: string | undefined): Partial<Hint> {
  const programs = first.map(programIn);
  const start = programs.findIndex((word) => PROGRAM.test(word));
  const rest = first.slice(start + 1);
  const given = argumentsOf(rest);
  const [verb, subject] = given.words;
  switch (programs[start]) {
    case undefined:
      return {};
    case 'helm':
      return {
        verb: `helm ${verb}`,
        name: nameIn(subject),
        namespace: nameIn(given.flags.get('--namespace')),
      };
    case 'journalctl':
      return {
        verb: 'logs',
        speaker: { unit: unitIn(/(?:^| )(?:-[a-z]*u ?|--unit[= ])([\w@.-]+)/.exec(rest.join(' '))?.[1]) },
      };
    case 'systemctl':
      return { verb: 'logs', speaker: { unit: unitIn(subject) } };
    case 'clusterctl':
      return { verb: 'clusterctl', namespace: nameIn(given.flags.get('--namespace')) };
    case 'crictl':
      return { verb: verb === 'logs' ? 'logs' : 'crictl' };
    case 'cat':
      return { ...hintOfPath(verb ?? ''), file: verb };
    case 'openssl':
      return {
        verb: 'openssl',
        file: rest.includes('-in') ? rest[rest.indexOf('-in') + 1]?.replaceAll('\\', '') : undefined,
      };
    default:
      return kubectlHint(given, filters, current);
  }
}

/** The namespace that this command makes the current one. */
export const namespaceChosenBy = (command: string): string | undefined =>
  /^(?:oc project |kubens |\w+ config set-context .*--namespace[= ])([a-z0-9][a-z0-9-]*)(?:\s|$)/.exec(
    command,
  )?.[1];

export function hintOfCommand(command: string, currentNamespace: string | undefined): Hint {
  const [only, ...others] = pipelinesOf(command).filter(([first]) =>
    first?.some((word) => PROGRAM.test(programIn(word))),
  );
  // The answers to several commands cannot be told apart.
  const hint = only && others.length === 0 ? programHint(only, currentNamespace) : {};
  return { kinds: [], ...hint, speaker: { ...hint.speaker, command: command.slice(0, 500) || undefined } };
}

/** Words that name a kind, but in a file's name seldom mean one. */
const EVERYDAY_WORDS =
  /^(?:cluster|upgrade|version|app|network|proxy|etcd|no|ip|cd|md|plan|bundle|installation|role)$/;

const FILLER = /^(?:oc|kubectl|get|describe|output|list|wide|all|status|before|after|[ao]|\(?\d*\)?)$/;

/** From names such as 'co.txt', 'oc_get_nodes' and 'kubectl/pods'. */
export function hintOfPath(path: string): Hint {
  const base = fileName(path).toLowerCase();
  if (/\.log(?:\.\d+)?(?:\.gz)?$/.test(base)) return { verb: 'logs', kinds: [], isGuess: true, speaker: {} };
  const stem = base.replace(/\.(?:txt|text|out|ya?ml|json)$/, '');
  const [word, ...others] = stem.split(/[-_ ]+/).filter((part) => !FILLER.test(part));
  const kind = word && others.length === 0 && !EVERYDAY_WORDS.test(word) ? kindNamed(word) : undefined;
  const kinds = kind ? [kind] : [];
  return {
    kinds,
    output: /\.(ya?ml|json)$/.exec(base)?.[1]?.replace('yml', 'yaml'),
    isGuess: true,
    speaker: {},
  };
}
