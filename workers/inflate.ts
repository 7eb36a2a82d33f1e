import { expose } from 'comlink';
import { inflateService } from '../src/archive/inflate-service';
import { holdForLife } from './lifeline';

const worker = { holdForLife, beInflater: (port: MessagePort): void => expose(inflateService, port) };

export type InflatingWorker = typeof worker;

expose(worker);
