package io.pinotconform.pathindex;

import com.google.common.base.Suppliers;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The index of some rows that follow each other. Each has its own paths and ids, which bounds the builder's memory. */
interface Part {
    int rows();

    /** The data of the nodes that the function picks from all, of which the first is the root. */
    List<NodeData> select(Function<List<? extends IndexNode>, Collection<? extends IndexNode>> nodes);

    /** The data of all its nodes, as they are now. */
    default Supplier<List<NodeData>> all() {
        return Suppliers.ofInstance(select(all -> all));
    }
}
