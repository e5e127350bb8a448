package io.tallyboard.core.json;

import java.util.AbstractList;
import java.util.List;
import java.util.function.IntFunction;

/** A long list for an answer. Each element is made as it is written: as a map, a row takes six times the memory. */
public final class LazyList<T> extends AbstractList<T> {
    private final int size;
    private final IntFunction<T> element;

    private LazyList(int size, IntFunction<T> element) {
        this.size = size;
        this.element = element;
    }

    public static <T> List<T> of(int size, IntFunction<T> element) {
        return new LazyList<>(size, element);
    }

    @Override
    public T get(int index) {
        return element.apply(index);
    }

    @Override
    public int size() {
        return size;
    }
}
