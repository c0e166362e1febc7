import type { LineShape, Stop, Vehicle } from '@mannerly/transit';
import L from 'leaflet';
import 'leaflet/dist/leaflet.css';
import { markDrawer, textElement } from './map-marks.ts';

/** A finger is less exact than a stop's dot is small. */
const TAP_TOLERANCE = 8;

interface Options {
  tileUrl: string | undefined;
  zoomInTitle: string;
  zoomOutTitle: string;
  describe: (vehicle: Vehicle) => string;
  onStop: (stop: Stop) => void;
  /** Gets west,south,east,north whenever the view has changed. */
  onView: (bbox: string) => void;
}

function placeOf({ lat, lon }: Vehicle): L.LatLngTuple {
  return [lat, lon];
}

/** The lines' own paths are the base map, so it needs no tile server. */
export function createVehicleMap(
  element: HTMLElement,
  { tileUrl, describe, onView, onStop, ...titles }: Options,
) {
  const map = L.map(element, {
    renderer: L.canvas({ tolerance: TAP_TOLERANCE }),
    attributionControl: false,
    zoomControl: false,
    zoomSnap: 0.25,
    maxZoom: 18,
  });
  map.setView([30, 10], 2).addControl(L.control.zoom(titles));
  if (tileUrl) L.tileLayer(tileUrl, { referrerPolicy: 'origin' }).addTo(map);

  const paths = L.featureGroup().addTo(map);
  const onVehicle = (vehicle: Vehicle) =>
    void map.openPopup(textElement(describe(vehicle)), placeOf(vehicle), { offset: [0, -6] });
  const drawMarks = markDrawer(map, { onVehicle, onStop });
  let vehicles: Vehicle[] = [];
  let stops: Stop[] = [];

  const draw = () => drawMarks(vehicles, stops);

  map.on('moveend', draw).on('moveend', () =>
    onView(
      map
        .getBounds()
        .toBBoxString()
        .replace(/(\.\d{4})\d+/g, '$1'),
    ),
  );

  return {
    showPaths(shapes: LineShape[]) {
      paths.clearLayers();
      for (const shape of shapes) {
        const points = shape.paths.map((path) => path.map(([lon, lat]) => L.latLng(lat!, lon!)));
        const weight = shapes.length > 30 ? 2 : 5;

        L.polyline(points, {
          color: shape.color ?? '#7d8b89',
          weight,
          opacity: 0.4,
          interactive: false,
        }).addTo(paths);
      }
    },

    showStops(inView: Stop[]) {
      stops = inView;
      draw();
    },

    showVehicles(latest: Vehicle[]) {
      vehicles = latest;
      draw();
    },

    /** False if there is nothing to fit yet. */
    fit(): boolean {
      const bounds = paths.getBounds().isValid() ? paths.getBounds() : L.latLngBounds(vehicles.map(placeOf));
      if (bounds.isValid()) map.fitBounds(bounds, { padding: [28, 28], maxZoom: 16, animate: false });

      return bounds.isValid();
    },

    find(vehicle: Vehicle) {
      map.setView(placeOf(vehicle), Math.max(15, map.getZoom()), { animate: false });
      onVehicle(vehicle);
      element.scrollIntoView({ block: 'nearest' });
    },

    remove: () => void map.remove(),
  };
}

export type VehicleMap = ReturnType<typeof createVehicleMap>;
