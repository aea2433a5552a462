package io.pinotconform.compat;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pinot.sql.parsers.CalciteSqlParser;
import org.apache.pinot.sql.parsers.SqlCompilationException;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriter;
import org.apache.pinot.sql.parsers.rewriter.QueryRewriterFactory;

/**
 * Keeps Pinot's rewriter for row-level security in the broker's list. The broker looks it up there by its class, and
 * answers with every row if it is missing. It relies on that list being a static, mutable one that Pinot sets under a
 * class lock.
 */
public final class RowSecurity {
    private static final String REWRITER = "org.apache.pinot.sql.parsers.rewriter.RlsFiltersRewriter";
    private static final Duration PAUSE = Duration.ofMillis(10);
    private static final int LOOKS = 3000;

    /** Empty in Pinot 1.3. */
    private static final List<QueryRewriter> NEEDED = QueryRewriterFactory.getQueryRewriters().stream()
            .filter(RowSecurity::isRewriter)
            .collect(Collectors.toList());

    private RowSecurity() {}

    /**
     * Pinot sets its list after it has made the rewriters, and the list cannot grow while a query walks it. So a thread
     * adds to it in between, while the broker is starting.
     */
    public static void addOnceListed(QueryRewriter ours) {
        Thread thread = new Thread(
                () -> {
                    for (int look = 0; look < LOOKS && !addIfListed(ours); look++) {
                        Uninterruptibles.sleepUninterruptibly(PAUSE);
                    }
                },
                "pinot-conform-row-security");
        thread.setDaemon(true);
        thread.start();
    }

    // Pinot holds this lock while it sets the list.
    @SuppressWarnings("LockOnNonEnclosingClassLiteral")
    private static boolean addIfListed(QueryRewriter ours) {
        synchronized (CalciteSqlParser.class) {
            boolean isListed = CalciteSqlParser.QUERY_REWRITERS.contains(ours);
            if (isListed && isMissing()) {
                CalciteSqlParser.QUERY_REWRITERS.addAll(NEEDED);
            }
            return isListed;
        }
    }

    /** Refuses a query that would be answered without its row filters. */
    public static void check() {
        if (isMissing()) {
            throw new SqlCompilationException("Row-level security would be off. Add " + REWRITER
                    + " to the end of pinot.broker.query.rewriter.class.names.");
        }
    }

    private static boolean isMissing() {
        return !NEEDED.isEmpty() && CalciteSqlParser.QUERY_REWRITERS.stream().noneMatch(RowSecurity::isRewriter);
    }

    private static boolean isRewriter(QueryRewriter rewriter) {
        return rewriter.getClass().getName().equals(REWRITER);
    }
}
