package io.pinotconform.cli.store.folder;

import java.io.IOException;
import org.apache.pinot.segment.local.segment.index.column.DefaultNullValueVirtualColumnProvider;
import org.apache.pinot.segment.local.segment.virtualcolumn.VirtualColumnContext;
import org.apache.pinot.segment.spi.index.IndexReader;
import org.apache.pinot.segment.spi.index.IndexType;
import org.apache.pinot.segment.spi.index.StandardIndexes;
import org.apache.pinot.segment.spi.index.column.ColumnIndexContainer;
import org.apache.pinot.segment.spi.index.reader.NullValueVectorReader;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;
import org.roaringbitmap.buffer.MutableRoaringBitmap;

/** A column that is null in every row of a segment. Pinot creates it by its name. */
public final class NullColumn extends DefaultNullValueVirtualColumnProvider {
    @Override
    public ColumnIndexContainer buildColumnIndexContainer(VirtualColumnContext context) {
        ColumnIndexContainer defaults = super.buildColumnIndexContainer(context);
        AllNull nulls = new AllNull(MutableRoaringBitmap.bitmapOfRange(0, context.getTotalDocCount()));
        return new ColumnIndexContainer() {
            @Override
            @SuppressWarnings("unchecked")
            public <I extends IndexReader, T extends IndexType<?, I, ?>> @Nullable I getIndex(T type) {
                return type.equals(StandardIndexes.nullValueVector()) ? (I) nulls : defaults.getIndex(type);
            }

            @Override
            public void close() throws IOException {
                defaults.close();
            }
        };
    }

    private record AllNull(ImmutableRoaringBitmap rows) implements NullValueVectorReader {
        @Override
        public boolean isNull(int docId) {
            return true;
        }

        @Override
        public ImmutableRoaringBitmap getNullBitmap() {
            return rows;
        }
    }
}
