import { expose } from 'comlink';
import { pageService } from '../src/pipeline/page-service';

expose(pageService);
