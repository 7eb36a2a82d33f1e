const PROMPTS = [
  // [root@bastion ~]#   [user@host dir (ctx)]$
  String.raw`\[[^\]@]{0,60}@[^\]]{1,120}\] ?[$#%>]`,
  // admin@cp-1:~$   me@mac dir %   user@host ~/dir (main)>
  String.raw`[\w.\\-]{1,40}@[\w.-]{1,80}(?:[: ] ?[^$#%>]{0,120})?[$#%>](?= |$|[a-z])`,
  // node1:~ #   node1:/home/rancher #   mac:dir me$
  String.raw`[\w.-]{1,80}:(?:[~/]\S{0,120} ?|[\w.-]{1,60} \w{1,30})[$#](?= |$)`,
  // sh-4.4#   bash-5.1$
  String.raw`-?(?:ba|z)?sh-[\d.]+[$#]`,
  // PS C:\Users\me>   C:\>
  String.raw`(?:PS )?[A-Z]:\\[^>]{0,120}>|PS(?: [~/][^>]{0,120})?>`,
  String.raw`[~/]\S{0,120} ?[$#](?= )`,
  String.raw`\$(?= |$)`,
  String.raw`(?:[\u2514\u2570]\u2500+)[$#>\u276f]|[\u276f\u03bb\u00bb](?= )`,
];
const PROMPT = new RegExp(String.raw`^ {0,8}(?:\([^)]{1,60}\) ?)?(?:${PROMPTS.join('|')}) *`);

const KUBECTL = String.raw`(?:kubectl|oc|k|kc)(?:\.exe)?`;
const KUBECTL_VERBS =
  'get|describe|logs?|adm|drain|cordon|uncordon|delete|apply|patch|edit|exec|rsh|debug|rollout|version|events|top|scale|annotate|label|cluster-info|project|create|wait|certificate';
const FLAGS = String.raw`(?: +-\S+(?: +[^\s-]\S*)??){0,6}`;

/** A command that is known by its own words, whatever stands before it. */
const COMMAND = [
  String.raw`${KUBECTL}${FLAGS} +(?:${KUBECTL_VERBS})`,
  String.raw`helm${FLAGS} +(?:list|ls|history|hist|status|upgrade|install|rollback|get)`,
  String.raw`kubeadm +(?:upgrade|certs|alpha|version|init|join)|clusterctl +describe`,
  String.raw`etcdctl${FLAGS} +(?:endpoint|member|alarm)`,
  String.raw`journalctl(?= +-|$)|openssl +x509|ansible-playbook(?= +[-\w./]+(?: -|\.ya?ml| \S+ ))|systemctl +(?:status|restart)|crictl +(?:ps|logs|pods)`,
].join('|');
const WRAPPERS = String.raw`(?:(?:sudo|watch|time|k3s|k0s|microk8s|[A-Z_]+=\S+) +){0,4}(?:[\w./~-]{0,80}/)?`;
export const KNOWN_COMMAND = `${WRAPPERS}(?:${COMMAND})(?![\\w-])`;

const BARE = new RegExp(String.raw`^ {0,4}(?:[#%$>] ?)?(${KNOWN_COMMAND}.*)`);
// Themes put anything before their mark: '➜  dir git:(main) ✗ kubectl', 'prod ~/ops > oc'.
const THEMED = new RegExp(
  String.raw`^(?:\u279c .{0,100}?|[^"'=]{1,100}?[$#%>\u276f\u2717\u00bb\u2192]) +(${KNOWN_COMMAND}.*)`,
);
const MENTIONED = new RegExp(String.raw`(?:^|[\s\x60"'*])(${KNOWN_COMMAND}[^\x60"'*:]*)`);
const NAMES_A_PROGRAM = /(?:\b(?:oc|kc?|helm|kubeadm|openssl|playbook)|ctl)\b/;

/** The command on a line with a prompt, or on one that is a command alone. An empty prompt gives ''. */
export function commandOn(text: string): string | undefined {
  const prompt = PROMPT.exec(text);
  if (prompt) return text.slice(prompt[0].length);
  const watched = /^Every [\d.]+s: (\S+(?: \S+)*)/.exec(text);
  if (watched) return watched[1];
  if (text.length > 600 || !NAMES_A_PROGRAM.test(text)) return undefined;
  const command = (BARE.exec(text) ?? THEMED.exec(text))?.[1];
  if (command !== undefined) return command.replace(/:$/, '');
  // 'Here is `oc get co`:' introduces output as a prompt does.
  return /:[*_]*$/.test(text)
    ? MENTIONED.exec(text)?.[1]
        ?.replace(/ (?:shows|says|gives|returns|output|prints|is)\b.*/, '')
        .trim()
    : undefined;
}
