import type { Command } from '../../diagnosis/command';
import type { Context } from '../../diagnosis/context';
import { type Advice, disruptive } from '../../diagnosis/rule';
import type { Resource } from '../../graph/resource';

/** A command to be run on the node's own system. */
export const onHost = (node: Resource, words: Command, { kubectl }: Context): Command =>
  kubectl`debug node/${node.name} -- chroot /host ${{ words }}`;

export const forceUpdate = (node: Resource, text: string, { kubectl }: Context): Advice =>
  disruptive(
    `${text} The force file makes the daemon skip validation, apply the configuration again and reboot the node.`,
    kubectl`debug node/${node.name} -- chroot /host touch /run/machine-config-daemon-force`,
  );
