import { expose } from 'comlink';
import { mapService } from '../src/map/map-service';

expose(mapService);
