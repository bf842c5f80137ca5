"""A WebKitGTK window at a phone's size, run by the system's Python: `webkit_window.py PROXY`.

It runs each line of its input as a script in the page, and prints the result as JSON. WebDriver
will not do, since it cannot answer the question about the microphone.
"""

import sys

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import GLib, Gtk, WebKit2  # noqa: E402 (the versions must be chosen first)


def print_result(view, result):
    try:
        print(view.evaluate_javascript_finish(result).to_json(0) or "null", flush=True)
    except GLib.Error:  # The page is between two documents.
        print("null", flush=True)


def run_line(*_):
    if line := sys.stdin.readline():
        view.evaluate_javascript(line, -1, None, None, None, print_result)
    else:
        Gtk.main_quit()
    return True


context = WebKit2.WebContext.new_ephemeral()
network = context.get_website_data_manager()
network.set_tls_errors_policy(WebKit2.TLSErrorsPolicy.IGNORE)
network.set_network_proxy_settings(
    WebKit2.NetworkProxyMode.CUSTOM, WebKit2.NetworkProxySettings.new(sys.argv[1], None)
)
view = WebKit2.WebView(web_context=context, settings=WebKit2.Settings(enable_media_stream=True))
view.connect("permission-request", lambda _, request: request.allow() or True)
view.load_uri("about:blank")
window = Gtk.Window(default_width=390, default_height=760, child=view)
window.show_all()
GLib.io_add_watch(sys.stdin, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, run_line)
Gtk.main()
