package io.tallyboard.files.table;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** JSON records of any shape as a table whose columns are paths. An object gives a row for each of its items. */
final class JsonTable implements Table {
    private static final String EACH = "[]";
    private static final int MAX_PATHS = 2_000;
    private static final int MAX_CELLS_OF_A_RECORD = 2_000_000;

    /** A place in the records: a value, an object or an array's element. */
    private static final class Place {
        final String path;
        final Map<String, Place> inside = new HashMap<>();
        int column = -1;

        Place(String path) {
            this.path = path;
        }
    }

    private record Value(String text, boolean number) {}

    private final JsonRecords records;
    private final Place root = new Place("");
    private final List<String> columns = new ArrayList<>();
    private int places;

    /** Looks through the whole file, since a field may first appear in its last record. */
    JsonTable(JsonRecords records) {
        this.records = records;
        records.read(new JsonRecords.Visitor() {
            @Override
            public boolean record(JsonParser parser, long line) throws IOException {
                discover(parser, root);
                return true;
            }

            @Override
            public void broken(long line, String reason) {}
        });
    }

    @Override
    public List<String> columns() {
        return List.copyOf(columns);
    }

    @Override
    public void read(Collection<Integer> used, Visitor visitor) {
        List<String> arrays = used.stream()
                .map(columns::get)
                .filter(path -> path.contains(EACH))
                .map(path -> path.substring(0, path.lastIndexOf(EACH) + EACH.length()))
                .distinct()
                .toList();
        if (arrays.size() > 1) {
            throw new FileProblem("Columns of only one array can be read, not of both " + arrays.get(0) + " and "
                    + arrays.get(1) + ". Choose them with --map.");
        }
        records.read(new Flattener(arrays.isEmpty() ? EACH : arrays.get(0), visitor));
    }

    private void discover(JsonParser parser, Place place) throws IOException {
        if (parser.isExpectedStartObjectToken()) {
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                discover(parser, placeOf(place, name));
            }
        } else if (parser.isExpectedStartArrayToken()) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                discover(parser, placeOf(place, EACH));
            }
        } else if (place.column < 0 && !place.path.isEmpty()) {
            place.column = columns.size();
            columns.add(place.path);
        }
    }

    private Place placeOf(Place parent, String name) {
        Place known = parent.inside.get(name);
        if (known != null) {
            return known;
        }
        if (++places > MAX_PATHS) {
            throw new FileProblem("The file's records have more than " + MAX_PATHS + " different fields."
                    + " Its orders must be an array, one a line, or an array named \"orders\" or \"data\".");
        }
        Place place = new Place(parent.path + (parent.path.isEmpty() || name.equals(EACH) ? "" : ".") + name.strip());
        parent.inside.put(name, place);
        return place;
    }

    private final class Flattener implements JsonRecords.Visitor {
        private final String itemPath;
        private final Visitor visitor;
        private final Cells cells = new Cells();
        private final List<Value[]> items = new ArrayList<>();

        Flattener(String itemPath, Visitor visitor) {
            this.itemPath = itemPath;
            this.visitor = visitor;
        }

        @Override
        public boolean record(JsonParser parser, long line) throws IOException {
            if (!parser.isExpectedStartObjectToken()) {
                parser.skipChildren();
                visitor.broken(line, "must be a JSON object");
                return true;
            }
            Value[] whole = new Value[columns.size()];
            items.clear();
            collect(parser, root, whole);
            if (items.isEmpty()) {
                items.add(whole);
            }
            for (int i = 0; i < items.size(); i++) {
                fill(line, whole, items.get(i), i > 0);
                if (!cells.isBlankFrom(0) && !visitor.row(cells)) {
                    return false;
                }
            }
            return true;
        }

        @Override
        public void broken(long line, String reason) {
            visitor.broken(line, reason);
        }

        private void collect(JsonParser parser, Place place, Value[] values) throws IOException {
            if (parser.isExpectedStartObjectToken()) {
                for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                    parser.nextToken();
                    collect(parser, placeOf(place, name), values);
                }
            } else if (parser.isExpectedStartArrayToken()) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    Place element = placeOf(place, EACH);
                    collect(parser, element, element.path.equals(itemPath) ? newItem() : values);
                }
            } else if (parser.currentToken() != JsonToken.VALUE_NULL && place.column >= 0) {
                values[place.column] =
                        new Value(parser.getText(), parser.currentToken().isNumeric());
            }
        }

        private Value[] newItem() {
            if ((long) items.size() * columns.size() > MAX_CELLS_OF_A_RECORD) {
                throw new FileProblem("One record has more than " + items.size() + " items, too many to read.");
            }
            Value[] item = new Value[columns.size()];
            items.add(item);
            return item;
        }

        private void fill(long line, Value[] whole, Value[] item, boolean laterItem) {
            cells.begin(line);
            for (int column = 0; column < whole.length; column++) {
                Value value = item[column] == null ? whole[column] : item[column];
                if (value == null) {
                    cells.add("", false, false);
                } else {
                    cells.add(value.text, value.number, laterItem && item[column] == null);
                }
            }
        }
    }
}
