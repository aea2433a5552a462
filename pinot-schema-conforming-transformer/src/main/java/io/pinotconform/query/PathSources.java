package io.pinotconform.query;

import static io.pinotconform.query.Trees.call;

import io.pinotconform.engine.internal.path.PathTest;
import io.pinotconform.engine.internal.path.Reading;
import io.pinotconform.engine.internal.restore.Pairs;
import java.util.ArrayList;
import java.util.List;
import org.apache.pinot.common.request.Expression;
import org.apache.pinot.common.utils.request.RequestUtils;

/** The JSON from which one path is read. Immutable. */
final class PathSources {
    /** A JSON text, and the path within it. */
    static final class Source {
        private final Expression _json;
        private final String _path;

        Source(Expression json, String path) {
            _json = json;
            _path = path;
        }
    }

    private final List<Source> _sources;

    PathSources(List<Source> sources) {
        _sources = List.copyOf(sources);
    }

    Expression read(Reading reading) {
        return call(reading.function(), arguments());
    }

    /** The truth of a {@link PathTest}, as its number. */
    Expression test(String test) {
        List<Expression> arguments = arguments();
        arguments.add(RequestUtils.getLiteralExpression(test));
        return call(PathTest.FUNCTION, arguments);
    }

    private List<Expression> arguments() {
        List<Expression> arguments = new ArrayList<>();
        for (Source source : _sources) {
            arguments.add(source._json.deepCopy());
            arguments.add(RequestUtils.getLiteralExpression(Pairs.escape(source._path)));
        }
        return arguments;
    }
}
