"""A cache for functions of large, unchanging values, which it knows by identity since comparing them would be slow."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps


def identity_cache[*Arguments, Result](
    most: int,
) -> Callable[[Callable[[*Arguments], Result]], Callable[[*Arguments], Result]]:
    """Remember a function's latest results, for as long as it is called with the very same objects."""

    def decorate(function: Callable[[*Arguments], Result]) -> Callable[[*Arguments], Result]:
        # The arguments are held too, so that their ids cannot pass to other objects.
        results: OrderedDict[tuple[int, ...], tuple[object, Result]] = OrderedDict()

        @wraps(function)
        def cached(*arguments: *Arguments) -> Result:
            ids = tuple(map(id, arguments))
            entry = results.pop(ids, None) or (arguments, function(*arguments))
            results[ids] = entry
            if len(results) > most:
                results.popitem(last=False)
            return entry[1]

        return cached

    return decorate
