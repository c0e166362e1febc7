import type { LineShape, Stop, Vehicle } from '@mannerly/transit';
import L from 'leaflet';
import 'leaflet/dist/leaflet.css';
import { delayClass } from './delays.ts';

/** With more in view, labels would cover each other and slow the page, so vehicles become dots. */
const MOST_LABELS = 250;
const LABEL_SIZE = L.point(110, 26);

interface Options {
  tileUrl: string | undefined;
  zoomInTitle: string;
  zoomOutTitle: string;
  describe: (vehicle: Vehicle) => string;
  /** Gets west,south,east,north whenever the view has changed. */
  onView: (bbox: string) => void;
}

/** Leaflet takes a string as HTML, so whatever a feed wrote goes in as an element's text. */
function textElement(text: string, className = ''): HTMLElement {
  return Object.assign(document.createElement('span'), { textContent: text, className });
}

function placeOf({ lat, lon }: Vehicle): L.LatLngTuple {
  return [lat, lon];
}

function dress(marker: L.Marker, { line, delaySeconds, bearing }: Vehicle): void {
  const label = marker.getElement()!.firstElementChild as HTMLElement;

  // Where vehicles cover each other, the latest is the one to see.
  marker.setZIndexOffset(Math.max(0, delaySeconds ?? 0));
  label.textContent = line?.slice(0, 4) ?? '';
  label.className = `vehicle ${delayClass(delaySeconds)}${bearing === null ? '' : ' heading'}`;
  label.style.setProperty('--delay', `var(--${delayClass(delaySeconds)})`);
  label.style.setProperty('--bearing', `${bearing ?? 0}deg`);
}

/** The lines' own paths are the base map, so it needs no tile server. */
export function createVehicleMap(element: HTMLElement, { tileUrl, describe, onView, ...titles }: Options) {
  const map = L.map(element, {
    preferCanvas: true,
    attributionControl: false,
    zoomControl: false,
    zoomSnap: 0.25,
    maxZoom: 18,
  });
  map.setView([30, 10], 2).addControl(L.control.zoom(titles));
  if (tileUrl) L.tileLayer(tileUrl, { referrerPolicy: 'origin' }).addTo(map);

  const paths = L.featureGroup().addTo(map);
  const places = L.layerGroup().addTo(map);
  const dots = L.layerGroup().addTo(map);
  const labels = new Map<string, L.Marker>();
  let vehicles: Vehicle[] = [];

  function draw() {
    const view = map.getBounds().pad(0.2);
    const inView = vehicles.filter((vehicle) => view.contains(placeOf(vehicle)));
    const labelled = new Map(
      (inView.length > MOST_LABELS ? [] : inView).map((vehicle) => [vehicle.id, vehicle]),
    );

    for (const [id, marker] of labels) if (!labelled.has(id) && labels.delete(id)) marker.remove();

    for (const [id, vehicle] of labelled) {
      if (!labels.has(id)) {
        const icon = L.divIcon({ html: textElement(''), className: 'vehicle-place', iconSize: [28, 28] });
        labels.set(id, L.marker(placeOf(vehicle), { icon, keyboard: false }).bindPopup('').addTo(map));
      }

      const marker = labels
        .get(id)!
        .setLatLng(placeOf(vehicle))
        .setPopupContent(textElement(describe(vehicle)));
      dress(marker, vehicle);
    }

    const style = getComputedStyle(element);
    dots.clearLayers();
    for (const vehicle of labelled.size > 0 ? [] : inView) {
      const fillColor = style.getPropertyValue(`--${delayClass(vehicle.delaySeconds)}`);

      L.circleMarker(placeOf(vehicle), { radius: 4, stroke: false, fillColor, fillOpacity: 1 })
        .on('click', ({ latlng }) => map.openPopup(textElement(describe(vehicle)), latlng))
        .addTo(dots);
    }
  }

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

    /** Names as many stops as there is room for. */
    showStops(stops: Stop[]) {
      const style = getComputedStyle(element);
      const look = {
        radius: 3,
        weight: 1.5,
        color: style.getPropertyValue('--soft'),
        fillColor: style.getPropertyValue('--card'),
        fillOpacity: 1,
      };
      const named: L.Point[] = [];

      places.clearLayers();
      for (const { name, lat, lon } of stops) {
        if (lat === null || lon === null) continue;

        const point = map.project([lat, lon]);
        const permanent = !named.some(
          ({ x, y }) => Math.abs(x - point.x) < LABEL_SIZE.x && Math.abs(y - point.y) < LABEL_SIZE.y,
        );
        if (permanent) named.push(point);

        L.circleMarker([lat, lon], look)
          .bindTooltip(textElement(name), {
            permanent,
            direction: 'right',
            offset: [9, -7],
            pane: 'shadowPane',
          })
          .addTo(places);
      }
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
      labels.get(vehicle.id)?.openPopup();
      element.scrollIntoView({ block: 'nearest' });
    },

    remove: () => void map.remove(),
  };
}

export type VehicleMap = ReturnType<typeof createVehicleMap>;
